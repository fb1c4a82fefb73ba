<script lang="ts">
  // Asks for persistent storage, warns where nothing is stored, and opens the Storage dialog.
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Lazy from '../common/Lazy.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { warehouse } from './warehouse.svelte';

  const { bench }: { bench: Workbench } = $props();

  $effect(() => warehouse.askOnce());
</script>

{#if warehouse.backend === 'memory'}
  <p role="status">
    <TriangleAlert />
    <span>
      <strong>This browser lets Bergy store nothing.</strong> Your tables are in memory, and are lost when you close or reload
      this tab.
    </span>
    <button class="button push" onclick={() => (warehouse.request = {})}>Back up…</button>
  </p>
{/if}
{#if warehouse.request}<Lazy load={() => import('./StorageDialog.svelte')} props={{ bench }} />{/if}

<style>
  p {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.5rem;
    margin-bottom: var(--gap);
    padding: 0.3125rem 0.375rem 0.3125rem 0.875rem;
    border: 1px solid color-mix(in srgb, var(--amber) 45%, transparent);
    border-radius: var(--radius);
    background: var(--warm-soft);
  }

  p > :global(.lucide),
  strong {
    color: var(--warm);
  }
</style>
