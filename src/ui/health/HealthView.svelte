<script lang="ts">
  import Faults from '../inspect/Faults.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import RunDialog from '../preview/RunDialog.svelte';
  import Report from '../report/Report.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Advisor from './Advisor.svelte';
  import Clustering from './Clustering.svelte';
  import DeleteLoad from './DeleteLoad.svelte';
  import FileSizes from './FileSizes.svelte';
  import Findings from './Findings.svelte';
  import Growth from './Growth.svelte';
  import Partitions from './Partitions.svelte';
  import type { Remedy } from './remedy';
  import Verify from './Verify.svelte';

  const { bench }: { bench: Workbench } = $props();
  // svelte-ignore state_referenced_locally
  const { session, inspection } = bench;
  const load = new Load(session, (runId) => {
    const { table, snapshotId } = inspection;
    return table && session.inspect.health(table, snapshotId, runId);
  });
  let remedy = $state.raw<Remedy>();
  const onremedy = (chosen: Remedy): void => void (remedy = chosen);
  // A fix acts on the current snapshot, whose findings may be others than those of the one that was picked.
  const canFix = $derived(
    !inspection.overview?.readOnly && inspection.snapshotId === inspection.overview?.current?.snapshotId,
  );
</script>

<Report>
  <Loaded {load} doing="Reading manifests">
    {#snippet children(health)}
      <Faults faults={health.faults} />
      <div class={['parts', { beside: health.findings.length > 0 && health.data.files > 0 }]}>
        <div class="stack">
          <Findings {bench} {health} onremedy={canFix ? onremedy : undefined} />
          {#if inspection.table && health.data.files > 0}
            {#key inspection.table}<Advisor {bench} table={inspection.table} {onremedy} />{/key}
          {/if}
        </div>
        {#if health.data.files > 0}
          <div class="stack">
            <div class="cards">
              <FileSizes {health} />
              <Partitions partitions={health.partitions} />
            </div>
            <div class="cards">
              <DeleteLoad load={health.deleteLoad} />
              <Growth growth={health.growth} />
            </div>
          </div>
        {/if}
      </div>
      {#if health.data.files > 0}<Clustering columns={health.clustering} />{/if}
    {/snippet}
  </Loaded>
  {#key inspection.table}<Verify {bench} />{/key}
</Report>
{#if remedy}<RunDialog {bench} {...remedy} costly onclose={() => (remedy = undefined)} />{/if}

<style>
  .parts,
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.75rem;
  }

  @media (min-width: 1100px) {
    .beside {
      grid-template-columns: minmax(0, 5fr) minmax(0, 4fr);
    }
  }
</style>
