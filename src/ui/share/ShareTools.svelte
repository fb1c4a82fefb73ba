<!-- Presenter mode and Share, for a top bar. -->
<script lang="ts">
  import Presentation from '@lucide/svelte/icons/presentation';
  import Share from '@lucide/svelte/icons/share-2';
  import Lazy from '../common/Lazy.svelte';
  import type { Draft } from './compose';
  import { presenter } from './presenter.svelte';

  const { draft }: { draft: () => Promise<Draft> } = $props();
  let sharing = $state(false);
</script>

<button
  class="button icon present"
  aria-label="Presenter mode"
  aria-pressed={presenter.on}
  title={presenter.on ? 'Leave presenter mode' : 'Presenter mode: larger type, and no side panels'}
  onclick={() => presenter.toggle()}
>
  <Presentation />
</button>
<button class="button share" onclick={() => (sharing = true)}><Share />Share</button>
{#if sharing}
  <Lazy load={() => import('./ShareDialog.svelte')} props={{ draft, onclose: () => (sharing = false) }} />
{/if}

<style>
  .button[aria-pressed='true'] {
    background: var(--accent);
    color: var(--on-accent);
  }

  .share {
    font-size: var(--text);
  }

  @media (max-width: 560px) {
    .present[aria-pressed='false'] {
      display: none;
    }
  }
</style>
