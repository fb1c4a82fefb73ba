<script lang="ts">
  import { untrack } from 'svelte';
  import type { Overview } from '../../inspect/api/history';
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import Scroller from '../common/Scroller.svelte';
  import Faults from '../inspect/Faults.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import ShowMore from '../inspect/ShowMore.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, overview }: { bench: Workbench; overview: Overview } = $props();
  const { session, inspection } = untrack(() => bench);
  const summaries = new Load(session, (runId) => session.inspect.columns(overview.table, inspection.picked, runId));
  let limit = $state(150);

  function show(value: number | undefined, format: (value: number) => string): string {
    return value === undefined ? '–' : format(value);
  }
</script>

<Loaded load={summaries} doing="Reading the manifests">
  {#snippet children({ files, columns, faults })}
    <p class="soft">
      From the manifests' statistics on {plural(files, 'data file')}, with no scan. Deleted rows count, and the bounds
      of strings may be cut short.
    </p>
    <Faults {faults} />
    <Scroller label="Column bounds">
      <table class="sheet">
        <thead>
          <tr>
            <th class="number">Id</th><th>Column</th><th>Type</th><th>Lower bound</th><th>Upper bound</th>
            <th class="number">Nulls</th><th class="number">NaNs</th><th class="number">Size</th>
            <th>Missing statistics</th>
          </tr>
        </thead>
        <tbody>
          {#each columns.slice(0, limit) as column (column.id)}
            <tr>
              <td class="number soft">{column.id}</td>
              <th scope="row">{column.name}</th>
              <td class="soft">{column.type}</td>
              <td class="bound clip" title={column.lower}>{column.lower ?? '–'}</td>
              <td class="bound clip" title={column.upper}>{column.upper ?? '–'}</td>
              <td class="number">{show(column.nulls, formatCount)}</td>
              <td class="number">{show(column.nans, formatCount)}</td>
              <td class="number">{show(column.bytes, formatBytes)}</td>
              <td class="missing">
                {#if column.filesWithoutBounds}<p>No bounds in {plural(column.filesWithoutBounds, 'file')}</p>{/if}
                {#if column.filesWithoutCounts}<p>No counts in {plural(column.filesWithoutCounts, 'file')}</p>{/if}
                {#if !column.filesWithoutBounds && !column.filesWithoutCounts}<span class="soft">None</span>{/if}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
      <ShowMore bind:limit total={columns.length} noun="column" />
    </Scroller>
  {/snippet}
</Loaded>

<style>
  .bound {
    max-width: 15rem;
  }

  .missing {
    color: var(--warm);
    white-space: nowrap;
  }
</style>
