<script lang="ts">
  import { untrack } from 'svelte';
  import type { Page } from '../../inspect/api/common';
  import type { Overview, SnapshotLogEntry } from '../../inspect/api/history';
  import { formatInstant } from '../common/format';
  import Scroller from '../common/Scroller.svelte';
  import { Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';
  import SnapshotLink from '../inspect/SnapshotLink.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const MOVES = { commit: 'Commit', rollback: 'Rollback', jump: 'Jump' };

  const { bench, overview }: { bench: Workbench; overview: Overview } = $props();
  const { session } = untrack(() => bench);
  const log = new Paged<Page<SnapshotLogEntry>>(session, 50, () => {
    const { table } = overview;
    return (range) => session.inspect.snapshotLog(table, range);
  });
</script>

<p class="soft">Which snapshot was current when, newest first. <code>TIMESTAMP AS OF</code> reads this log.</p>
<Loaded load={log.load}>
  {#snippet children({ items })}
    <Scroller label="Moves of main">
      <table class="sheet">
        <thead><tr><th>Made current (UTC)</th><th>Move</th><th>Snapshot</th></tr></thead>
        <tbody>
          {#each items as { timestampMs, move, snapshot }, index (index)}
            <tr>
              <td>{formatInstant(timestampMs)}</td>
              <td class={{ unusual: move !== 'commit' }}>{MOVES[move]}</td>
              <td><SnapshotLink {bench} table={overview.table} {snapshot} /></td>
            </tr>
          {/each}
        </tbody>
      </table>
    </Scroller>
  {/snippet}
</Loaded>
<Pager paged={log} noun="moves" />

<style>
  td.unusual {
    color: var(--warm);
    font-weight: 650;
  }
</style>
