<script lang="ts">
  import Verify from '../health/Verify.svelte';
  import Faults from '../inspect/Faults.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Report from '../report/Report.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Holders from './Holders.svelte';
  import PinningRefs from './PinningRefs.svelte';

  const { bench }: { bench: Workbench } = $props();
  // svelte-ignore state_referenced_locally
  const { session, inspection } = bench;
  const load = new Load(session, (runId) => inspection.table && session.inspect.storage(inspection.table, runId));
  const orphans = new Load(
    session,
    (runId) => load.value && inspection.table && session.inspect.orphans(inspection.table, runId),
  );
</script>

<Report>
  <Loaded {load} doing="Reading every snapshot's manifests">
    {#snippet children(storage)}
      <Faults faults={storage.faults} />
      <Holders {storage} {orphans} />
      <PinningRefs {bench} refs={storage.refs} />
    {/snippet}
  </Loaded>
  {#key inspection.table}<Verify {bench} />{/key}
</Report>
