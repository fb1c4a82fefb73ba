<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { Load } from '../inspect/load.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Backups from './Backups.svelte';
  import Eviction from './Eviction.svelte';
  import Occupants from './Occupants.svelte';
  import Restore from './Restore.svelte';
  import UsageBar from './UsageBar.svelte';
  import { warehouse } from './warehouse.svelte';

  const { bench }: { bench: Workbench } = $props();
  // svelte-ignore state_referenced_locally
  const load = new Load(bench.session, async (runId) => {
    const usage = await bench.session.inspect.warehouseUsage(runId);
    const estimate = await navigator.storage?.estimate?.().catch(() => undefined);
    return { usage, estimate: warehouse.backend === 'memory' ? undefined : estimate };
  });
  const backup = $derived(warehouse.request?.backup);
  let outcome = $state<string>();

  function changed(message: string | undefined): void {
    outcome = message;
    warehouse.request &&= {};
    load.retry();
    void bench.catalog.refresh();
  }
</script>

<Dialog title={backup ? 'Restore a backup' : 'Storage'} width={42} onclose={() => (warehouse.request = undefined)}>
  <div class="parts">
    {#if backup}
      {#key backup}
        <Restore {bench} file={backup} ondone={changed} onback={() => (warehouse.request = {})} />
      {/key}
    {:else}
      {#if load.error}
        <ErrorNotice error={load.error} />
      {:else if load.value}
        <UsageBar {...load.value} backend={warehouse.backend} />
      {:else}
        <p class="soft" aria-busy="true">Measuring…</p>
      {/if}
      <Eviction />
      {#if load.value}<Occupants {bench} usage={load.value.usage} onchange={changed} />{/if}
      <Backups {bench} usage={load.value?.usage} bind:outcome />
    {/if}
  </div>
</Dialog>

<style>
  .parts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1rem;
  }
</style>
