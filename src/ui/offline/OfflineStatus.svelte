<script lang="ts">
  import CloudCheck from '@lucide/svelte/icons/cloud-check';
  import CloudDownload from '@lucide/svelte/icons/cloud-download';
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import { offline } from './offline.svelte';

  const STATES = {
    saving: [CloudDownload, 'Saving a copy…', 'Bergy is being saved in this browser, to work without a network.'],
    ready: [
      CloudCheck,
      'Works offline',
      'Bergy and its lessons are saved in this browser. Remote tables need a network.',
    ],
    unavailable: [CloudOff, 'Online only', 'No copy could be saved. That needs HTTPS or localhost, and free storage.'],
  } as const;
</script>

<p class={['soft', offline.state]} aria-live="polite">
  {#if offline.state !== 'unknown'}
    {const [Icon, text, title] = $derived(STATES[offline.state])}
    <span {title}><Icon /><span class="text">{text}</span></span>
  {/if}
</p>

<style>
  p > span {
    display: flex;
    align-items: center;
    gap: 0.3125rem;
    padding-inline: 0.25rem;
    font-size: var(--text-small);
    white-space: nowrap;
  }

  :global([data-presenting]) p {
    display: none;
  }

  .ready :global(.lucide) {
    color: var(--good);
  }

  @media (max-width: 1100px) {
    .text {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
