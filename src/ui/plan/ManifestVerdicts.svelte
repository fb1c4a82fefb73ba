<script lang="ts">
  import type { ScanRef, VerdictFilter } from '../../inspect/api/trace';
  import { formatCount, plural } from '../../spec/amounts';
  import FileLink from '../inspect/FileLink.svelte';
  import { Paged } from '../inspect/load.svelte';
  import Disclosure from '../report/Disclosure.svelte';
  import PagedTable from '../report/PagedTable.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import FileVerdicts from './FileVerdicts.svelte';
  import Reason from './Reason.svelte';
  import Verdict from './Verdict.svelte';

  const { bench, scan, only }: { bench: Workbench; scan: ScanRef; only: VerdictFilter['only'] } = $props();
  // svelte-ignore state_referenced_locally
  const paged = new Paged(bench.session, 20, () => {
    const [ref, filter] = [scan, { only }];
    return (range) => bench.session.inspect.scanManifests(ref, filter, range);
  });
</script>

<PagedTable {paged} noun="manifests">
  {#snippet head()}
    <th>Verdict</th>
    <th>Manifest</th>
    <th>Why</th>
  {/snippet}
  {#snippet row({ file, kept, reason, files, filesKept })}
    <tr class={{ soft: !kept }}>
      <Verdict {kept} />
      <td class="name-cell"><FileLink {bench} {file} /></td>
      <td><Reason {reason} /></td>
    </tr>
    {#if files > 0}
      <tr class="within">
        <td></td>
        <td colspan="2">
          <Disclosure summary="{formatCount(filesKept)} of {plural(files, 'file')} kept">
            <FileVerdicts {bench} {scan} manifest={file.path} />
          </Disclosure>
        </td>
      </tr>
    {/if}
  {/snippet}
</PagedTable>

<style>
  tr.within {
    border-top: 0;
  }

  .within td {
    padding-top: 0;
  }
</style>
