<script lang="ts">
  import ShieldAlert from '@lucide/svelte/icons/shield-alert';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import { warehouse } from './warehouse.svelte';

  const inMemory = $derived(warehouse.backend === 'memory');
  const safe = $derived(warehouse.persistent && !inMemory);
  let refused = $state(false);

  void warehouse.check();

  async function ask(): Promise<void> {
    await warehouse.ask();
    refused = !warehouse.persistent;
  }
</script>

<section class={{ safe }} aria-label="Eviction" aria-live="polite">
  {#if safe}<ShieldCheck />{:else}<ShieldAlert />{/if}
  <p>
    {#if inMemory}
      <strong>Nothing is stored</strong>
      Back up before you close this tab, or let this site store data and restore the backup there.
    {:else if safe}
      <strong>The browser will not evict your tables</strong>
      They stay until you drop them, or clear this site's data.
    {:else}
      <strong>The browser may evict your tables</strong>
      {refused
        ? 'It declined for now. A bookmark, or installing Bergy as an app, may change that.'
        : 'It can when the disk runs low, or after a long absence.'}
    {/if}
  </p>
  {#if !safe && !inMemory}<button class="button" onclick={ask}>Ask to keep them</button>{/if}
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 0.75rem;
    padding: 0.625rem 0.875rem;
    border-radius: var(--radius);
    background: var(--warm-soft);
    --tone: var(--warm);
  }

  .safe {
    background: var(--good-soft);
    --tone: var(--good);
  }

  section > :global(.lucide) {
    color: var(--tone);
    font-size: 1.25rem;
  }

  p {
    flex: 1 1 14rem;
  }

  strong {
    display: block;
    color: var(--tone);
    font-weight: 600;
  }
</style>
