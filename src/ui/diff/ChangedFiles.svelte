<script lang="ts">
  import type { DiffRef } from '../../inspect/api/analysis';
  import { formatBytes, formatCount } from '../../spec/amounts';
  import FileLink from '../inspect/FileLink.svelte';
  import { Paged } from '../inspect/load.svelte';
  import Mark from '../report/Mark.svelte';
  import PagedTable from '../report/PagedTable.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, diff }: { bench: Workbench; diff: DiffRef } = $props();
  // svelte-ignore state_referenced_locally
  const paged = new Paged(bench.session, 20, () => (range, id) => bench.session.inspect.diffFiles(diff, range, id));
</script>

<PagedTable {paged} noun="files">
  {#snippet head()}
    <th style:width="6rem">Change</th>
    <th>File</th>
    <th>Partition</th>
    <th class="figure-cell">Records</th>
    <th class="figure-cell">Size</th>
  {/snippet}
  {#snippet row({ file, change, partition, records, bytes })}
    <tr>
      <td>
        {#if change === 'dropped'}<Mark look="dropped" text="Dropped" />{:else}<Mark look="added" text="Added" />{/if}
      </td>
      <td class="name-cell"><FileLink {bench} {file} /></td>
      <td class="name-cell clip" title={partition}>{partition}</td>
      <td class="figure-cell">{formatCount(records)}</td>
      <td class="figure-cell">{formatBytes(bytes)}</td>
    </tr>
  {/snippet}
</PagedTable>
