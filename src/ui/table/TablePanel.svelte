<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Layers from '@lucide/svelte/icons/layers';
  import Lock from '@lucide/svelte/icons/lock';
  import Maximize from '@lucide/svelte/icons/maximize-2';
  import { tableKey } from '../catalog/names';
  import Berg from '../common/Berg.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import Lazy from '../common/Lazy.svelte';
  import NewerVersion from '../open/NewerVersion.svelte';
  import { selectedSnapshot } from '../snapshots/selected.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import TableHero from './TableHero.svelte';

  const PANELS = { hive: () => import('./HivePanel.svelte'), view: () => import('./ViewPanel.svelte') };

  const { bench }: { bench: Workbench } = $props();
  const { selected: table, inspection } = $derived(bench);
  const { overview, error } = $derived(inspection);
  const snapshot = selectedSnapshot(() => bench);
  const total = $derived(
    snapshot.value?.total ?? (overview?.snapshotCount === 0 ? { records: 0, dataFiles: 0, bytes: 0 } : {}),
  );
  let exporting = $state(false);
</script>

<aside class="panel" aria-label="Table">
  {#if table?.kind}
    {#key tableKey(table) + table.kind}
      <Lazy load={PANELS[table.kind]} props={{ bench, table }} />
    {/key}
  {:else if table}
    <TableHero {table} {total} />
    <NewerVersion {bench} />
    {#key tableKey(table)}
      <div class="body">
        {#if error}
          <div class="error"><ErrorNotice {error} /></div>
        {:else if overview}
          <div class="facts">
            <span class="chip plain">Format v{overview.formatVersion}</span>
            {#if overview.readOnly}<span class="chip plain"><Lock />Read-only</span>{/if}
            {#each overview.partitionSpec as { fieldId, text } (fieldId)}
              <span class="chip" title="Partitioned by {text}"><Layers /><span class="clip">{text}</span></span>
            {/each}
            {#if table.source}<p class="clip soft" title={table.source}>{table.source}</p>{/if}
          </div>
          <div class="bar">
            <span class="caption">Inside the table</span>
            <button
              class="button icon push"
              aria-label="Export as a zip"
              title="Export as a zip"
              onclick={() => (exporting = true)}
            >
              <Download />
            </button>
            <button class="button quiet" onclick={() => inspection.openView('Layers')}><Maximize />Explore</button>
          </div>
          <Lazy load={() => import('../layers/LayerGraph.svelte')} props={{ bench, compact: true }} />
        {/if}
      </div>
    {/key}
  {:else}
    <div class="none soft">
      <div><Berg /></div>
      {#if bench.catalog.loaded}<p>Pick a table in the catalog to see what lies under its surface.</p>{/if}
    </div>
  {/if}
</aside>
{#if exporting && table}
  <Lazy
    load={() => import('../open/ExportDialog.svelte')}
    props={{ bench, table, onclose: () => (exporting = false) }}
  />
{/if}

<style>
  aside {
    flex: 1;
  }

  .body {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    overflow-y: auto;
  }

  .error {
    padding: 0.75rem;
  }

  .facts {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem;
    padding: 0.4375rem 0.875rem;
    border-bottom: 1px solid var(--line-soft);
    font-size: 0.6875rem;
  }

  .facts p {
    flex: 1 0 100%;
  }

  .plain {
    background: var(--hover);
    color: var(--ink-soft);
  }

  .bar {
    display: flex;
    align-items: center;
    padding: 0.125rem 0.375rem 0 0.875rem;
    font-size: var(--text-small);
  }

  .none {
    --ice-lit: light-dark(#e3f3fb, #e4f5fc);
    display: grid;
    justify-items: center;
    gap: 1rem;
    margin: auto;
    padding: 2rem;
    text-align: center;
  }

  .none div {
    width: 6rem;
  }
</style>
