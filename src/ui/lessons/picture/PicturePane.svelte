<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { untrack } from 'svelte';
  import type { Picture } from '../../../lessons/lesson';
  import { allTables, tableKey } from '../../catalog/names';
  import Berg from '../../common/Berg.svelte';
  import ErrorNotice from '../../common/ErrorNotice.svelte';
  import Lazy from '../../common/Lazy.svelte';
  import Segments from '../../common/Segments.svelte';
  import { Load } from '../../inspect/load.svelte';
  import SavePicture from '../../share/SavePicture.svelte';
  import type { Playing } from '../playing.svelte';
  import { receiptOf } from '../wording';
  import type { Drawing } from './drawing.svelte';
  import Fields from './Fields.svelte';
  import Folders from './Folders.svelte';
  import TablePicture from './TablePicture.svelte';

  const { playing, drawing }: { playing: Playing; drawing: Drawing } = $props();
  const { overview, anatomy, reading } = $derived(drawing);
  const { bench } = untrack(() => playing.scratch);
  const { session, inspection } = bench;
  const NAMES = ['Layers', 'Files', 'Fields', 'Inspect'] as const;

  let exporting = $state(false);
  let view = $state<HTMLElement>();

  const step = $derived(playing.attempt?.step);
  const chosen = $derived(inspection.view ? 'Inspect' : NAMES.find((name) => name.toLowerCase() === playing.picture)!);
  const tables = $derived(allTables(bench.catalog.scope));
  const written = $derived(new Set(playing.change.written.map(({ path }) => path)));
  const receipt = $derived(receiptOf(playing.change));

  const fields = new Load(session, () =>
    chosen === 'Fields' && overview ? session.inspect.timelines(overview.table) : undefined,
  );
  const error = $derived(inspection.error ?? anatomy.error ?? fields.error);

  function choose(name: (typeof NAMES)[number]): void {
    if (name === 'Inspect') return inspection.openView();
    inspection.close();
    playing.picture = name.toLowerCase() as Picture;
  }

  function pick(key: string): void {
    bench.turnTo(tables.find((table) => tableKey(table) === key)!);
    bench.inspectSoon();
  }
</script>

<section class="panel" aria-label="Picture" aria-busy={playing.busy || anatomy.loading || reading.loading}>
  <div class="bar">
    <Segments label="Picture" names={NAMES} {chosen} onchoose={choose} />
    {#if tables.length > 1 && chosen !== 'Files'}
      <select
        aria-label="Table"
        value={bench.selected && tableKey(bench.selected)}
        onchange={({ currentTarget }) => pick(currentTarget.value)}
      >
        {#each tables as table (tableKey(table))}<option value={tableKey(table)}>{table.name}</option>{/each}
      </select>
    {/if}
    <p>
      {#if receipt}<span class="soft">This step:</span> {receipt}
      {:else if chosen === 'Layers' && anatomy.value && anatomy.value.snapshots.length > 1}<span class="soft">
          Solid is in use. Dashed is kept, but not used.
        </span>{/if}
    </p>
    {#if chosen !== 'Inspect' && (overview || chosen === 'Files')}
      <SavePicture name="{overview?.table.name ?? 'lesson'}-{chosen.toLowerCase()}" target={() => view} />
    {/if}
    <button
      class="button icon"
      aria-label="Export"
      title="Export the table as a zip"
      disabled={!overview}
      onclick={() => (exporting = true)}
    >
      <Download />
    </button>
  </div>
  {#if chosen === 'Inspect'}
    <div class="explorer"><Lazy load={() => import('../../inspect/Explorer.svelte')} props={{ bench }} /></div>
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div bind:this={view} class="view" tabindex="0" role="group" aria-label={chosen}>
      {#if chosen === 'Files'}
        <Folders files={playing.files} change={playing.change} tables={step?.tables ?? []} />
      {:else if error}
        <div class="padded"><ErrorNotice {error} /></div>
      {:else if !overview}
        <div class="none soft">
          <span><Berg /></span>
          {#if step}<p>No table yet. Its insides will show here.</p>{/if}
        </div>
      {:else if chosen === 'Fields'}
        {#if fields.value}<Fields timelines={fields.value} anatomy={anatomy.value || undefined} />{/if}
      {:else if anatomy.value}
        <TablePicture
          anatomy={anatomy.value}
          reading={reading.value}
          {inspection}
          {written}
          light={step?.light ?? []}
        />
      {:else if anatomy.value === false}
        <Lazy load={() => import('../../layers/LayerGraph.svelte')} props={{ bench, compact: true }} />
      {/if}
    </div>
  {/if}
</section>

{#if exporting && overview}
  <Lazy
    load={() => import('../../open/ExportDialog.svelte')}
    props={{ bench, table: overview.table, onclose: () => (exporting = false) }}
  />
{/if}

<style>
  section {
    grid-area: picture;
  }

  .bar {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.5rem;
    padding: 0.3125rem 0.375rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface-soft);
  }

  /* It gives way, so that the bar keeps its height and the picture its place. */
  .bar p {
    flex: 1 1 6rem;
    margin-right: 0.5rem;
    font-size: var(--text-small);
    line-height: 1.2;
    text-align: right;
  }

  .view,
  .explorer {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: auto;
  }

  .explorer > :global(.panel) {
    border: 0;
    border-radius: 0;
  }

  .padded {
    padding: 0.875rem;
  }

  .none {
    --ice-lit: light-dark(#e3f3fb, #e4f5fc);
    display: grid;
    justify-items: center;
    gap: 0.75rem;
    margin: auto;
    padding: 1.5rem;
    font-size: 0.9375rem;
  }

  .none span {
    width: 6rem;
  }
</style>
