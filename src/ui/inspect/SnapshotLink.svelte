<script lang="ts">
  import type { SnapshotBrief, TableRef } from '../../inspect/api/common';
  import { tableKey } from '../catalog/names';
  import { formatInstant } from '../common/format';
  import type { Workbench } from '../workbench/workbench.svelte';

  interface Props {
    bench: Workbench;
    table: TableRef;
    snapshot: SnapshotBrief;
    /** Only its label. */
    short?: boolean;
  }

  const { bench, table, snapshot, short = false }: Props = $props();
  const { snapshotId, label, operation, timestampMs } = $derived(snapshot);
  const { inspection } = $derived(bench);
  const reachable = $derived(
    timestampMs !== undefined && inspection.table && tableKey(inspection.table) === tableKey(table),
  );

  function show(): void {
    inspection.select(snapshotId);
    inspection.openView('History');
  }
</script>

<span class="snapshot">
  {#if reachable}
    <button class="chip" title="Snapshot {snapshotId}" onclick={show}>{label}</button>
  {:else}
    <span title="Snapshot {snapshotId}">{label}</span>
  {/if}
  {#if !short}
    {operation}
    <span class="soft">{timestampMs === undefined ? snapshotId : formatInstant(timestampMs)}</span>
  {/if}
</span>

<style>
  .snapshot {
    display: inline-flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.375rem;
  }

  button {
    min-height: 1.5rem;
    padding-inline: 0.5rem;
    font-weight: 650;
  }
</style>
