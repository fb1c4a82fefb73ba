<script lang="ts">
  import type { ScanRef } from '../../inspect/api/trace';
  import type { Session } from '../../session/api';
  import { formatCount } from '../../spec/amounts';
  import { Paged } from '../inspect/load.svelte';
  import PagedTable from '../report/PagedTable.svelte';
  import Reason from './Reason.svelte';
  import Verdict from './Verdict.svelte';

  const { session, scan, path }: { session: Session; scan: ScanRef; path: string } = $props();
  // svelte-ignore state_referenced_locally
  const paged = new Paged(session, 10, () => (range) => session.inspect.scanRowGroups(scan, path, range));
</script>

<PagedTable {paged} noun="row groups">
  {#snippet head()}
    <th>Verdict</th>
    <th class="figure-cell">Group</th>
    <th>Why</th>
    <th class="figure-cell">Rows</th>
  {/snippet}
  {#snippet row({ index, kept, reason, rows })}
    <tr class={{ soft: !kept }}>
      <Verdict {kept} />
      <td class="figure-cell">{index}</td>
      <td><Reason {reason} /></td>
      <td class="figure-cell">{formatCount(rows)}</td>
    </tr>
  {/snippet}
</PagedTable>
