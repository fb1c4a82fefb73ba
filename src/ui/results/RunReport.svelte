<!-- The result's tabs that draw a run's trace. They load together, on first use. -->
<script lang="ts">
  import Scroller from '../common/Scroller.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import PlanTab from '../plan/PlanTab.svelte';
  import RequestsTab from '../plan/RequestsTab.svelte';
  import Report from '../report/Report.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import ChangesTab from './ChangesTab.svelte';
  import type { ResultView } from './ResultTabs.svelte';

  const { bench, runId, view }: { bench: Workbench; runId: number; view: ResultView } = $props();
  // svelte-ignore state_referenced_locally
  const load = new Load(bench.session, () => bench.session.inspect.trace(runId));
</script>

{#key view}
  <Scroller label={view}>
    <Report>
      <Loaded {load}>
        {#snippet children({ scans, commits, requests })}
          {#if view === 'Plan'}
            <PlanTab {bench} {runId} {scans} />
          {:else if view === 'Changes'}
            <ChangesTab {bench} {commits} />
          {:else}
            <RequestsTab {bench} {runId} totals={requests} />
          {/if}
        {/snippet}
      </Loaded>
    </Report>
  </Scroller>
{/key}
