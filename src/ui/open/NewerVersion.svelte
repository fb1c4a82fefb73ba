<!-- Says when the remote table on the screen has moved on. It asks only when the user turns to the table or the page. -->
<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { untrack } from 'svelte';
  import type { NewerVersion } from '../../inspect/api/sources';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench }: { bench: Workbench } = $props();
  const overview = $derived(bench.inspection.overview);
  const sql = $derived(`REFRESH TABLE ${overview?.sqlName}`);
  let newer = $state.raw<NewerVersion>();
  let failure = $state<string>();
  let busy = $state(false);

  async function look(): Promise<void> {
    const shown = overview;
    // A store that cannot be reached is for the next query to report.
    const found = shown && (await bench.session.inspect.newerVersion(shown.table).catch(() => undefined));
    if (shown === overview) newer = found;
  }

  $effect(() => {
    void overview;
    newer = failure = undefined;
    untrack(look);
  });

  async function refresh(): Promise<void> {
    if (busy) return;
    busy = true;
    const run = bench.execute(sql);
    await run.ended;
    await bench.catalog.refresh();
    [busy, failure] = [false, run.error?.message];
    const { selected, inspection, tabs } = bench;
    if (run.error || !selected) return;
    newer = undefined;
    // Rows on the screen that came from a click on the table are brought up to date too.
    if (!inspection.view && tabs.active.scratch) bench.preview(selected);
    else await inspection.refresh(selected);
  }
</script>

<svelte:window onfocus={look} />

{#if newer}
  <div role="status">
    <p title={newer.metadataLocation}>
      {failure ?? (newer.isReplaced ? 'Another table has taken its place.' : 'A newer version exists.')}
    </p>
    <button class="button push" title={sql} aria-busy={busy} onclick={refresh}><RefreshCw />Refresh</button>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.5rem;
    padding: 0.25rem 0.375rem 0.25rem 0.875rem;
    background: var(--warm-soft);
    font-size: var(--text-small);
  }

  p {
    color: var(--warm);
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  .button {
    height: 1.625rem;
  }
</style>
