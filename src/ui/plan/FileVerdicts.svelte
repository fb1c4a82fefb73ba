<script lang="ts">
  import type { ScanRef, VerdictFilter } from '../../inspect/api/trace';
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import FileLink from '../inspect/FileLink.svelte';
  import { Paged } from '../inspect/load.svelte';
  import Disclosure from '../report/Disclosure.svelte';
  import PagedTable from '../report/PagedTable.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Reason from './Reason.svelte';
  import RowGroupVerdicts from './RowGroupVerdicts.svelte';
  import Verdict from './Verdict.svelte';

  interface Props extends VerdictFilter {
    bench: Workbench;
    scan: ScanRef;
    withRowGroups?: boolean;
  }

  const { bench, scan, only, manifest, withRowGroups = false }: Props = $props();
  const { session } = $derived(bench);
  // svelte-ignore state_referenced_locally
  const paged = new Paged(session, 20, () => {
    const [ref, filter] = [scan, { only, manifest }];
    return (range) => session.inspect.scanFiles(ref, filter, range);
  });
</script>

<PagedTable {paged} noun="data files">
  {#snippet head()}
    <th>Verdict</th>
    <th>File</th>
    <th>Why</th>
    <th class="figure-cell">Size</th>
  {/snippet}
  {#snippet row({ file, kept, reason, partition, bytes, deleteFiles, rowGroups })}
    <tr class={{ soft: !kept }}>
      <Verdict {kept} />
      <td class="name-cell">
        <FileLink {bench} {file} />
        {#if partition}<p class="soft clip" title={partition}>{partition}</p>{/if}
      </td>
      <td>
        <Reason {reason} />
        {#if deleteFiles > 0}<p class="soft">Read with {plural(deleteFiles, 'delete file')}</p>{/if}
        {#if rowGroups && withRowGroups}
          <Disclosure summary="{formatCount(rowGroups.kept)} of {plural(rowGroups.total, 'row group')} kept">
            <RowGroupVerdicts {session} {scan} path={file.path} />
          </Disclosure>
        {/if}
      </td>
      <td class="figure-cell">{formatBytes(bytes)}</td>
    </tr>
  {/snippet}
</PagedTable>
