<script lang="ts">
  import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
  import type { Comparison } from '../inspect/inspection.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Report from '../report/Report.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import DiffReport from './DiffReport.svelte';
  import SidePicker from './SidePicker.svelte';

  const { bench }: { bench: Workbench } = $props();
  // svelte-ignore state_referenced_locally
  const { session, inspection } = bench;

  // Until a side is chosen, it shows what the selected snapshot changed.
  const load = new Load(session, () => {
    const { table, snapshotId, comparison } = inspection;
    if (!table) return undefined;
    if (comparison) return Promise.resolve({ table, ...comparison });
    if (snapshotId === undefined) return undefined;
    return session.inspect
      .snapshot(table, snapshotId)
      .then(({ parent, parentId }) => ({ table, from: parent ? parentId! : null, to: snapshotId }));
  });

  const compare = (from: Comparison['from'], to: Comparison['from']): void => inspection.compare(from, to!);
</script>

<Report>
  {#if inspection.snapshotId === undefined && !inspection.comparison}
    <p class="soft">The table has no current snapshot, so there is nothing to compare.</p>
  {/if}
  <Loaded {load}>
    {#snippet children(diff)}
      {const { from, to } = $derived(diff)}
      <div class="sides">
        <SidePicker {bench} label="From" side={from} mayBeEmpty onpick={(side) => compare(side, to)} />
        <button
          class="button icon"
          aria-label="Swap the sides"
          title="Swap the sides"
          disabled={from === null}
          onclick={() => compare(to, from)}
        >
          <ArrowLeftRight />
        </button>
        <SidePicker {bench} label="To" side={to} onpick={(side) => compare(from, side)} />
      </div>
      {#key diff}<DiffReport {bench} {diff} />{/key}
    {/snippet}
  </Loaded>
</Report>

<style>
  .sides {
    display: grid;
    grid-template-columns: minmax(0, 24rem) auto minmax(0, 24rem);
    justify-content: start;
    gap: 0.5rem;
  }
</style>
