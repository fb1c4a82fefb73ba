<script lang="ts">
  import Segments from '../common/Segments.svelte';
  import SavePicture from '../share/SavePicture.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import MainLog from './MainLog.svelte';
  import Snapshots from './Snapshots.svelte';
  import Timelines from './Timelines.svelte';
  import Versions from './Versions.svelte';

  const PARTS = { Snapshots, 'Schema and spec': Timelines, 'Moves of main': MainLog, 'Metadata files': Versions };
  const NAMES = Object.keys(PARTS) as (keyof typeof PARTS)[];

  const { bench }: { bench: Workbench } = $props();
  const { overview, snapshotId } = $derived(bench.inspection);
  // Picking a snapshot anywhere turns to it.
  let chosen = $derived((void snapshotId, NAMES[0]));
  const Part = $derived(PARTS[chosen]);
  let view: HTMLElement;
</script>

<div bind:this={view} class="history">
  <div class="bar">
    <Segments label="Part of the history" names={NAMES} {chosen} onchoose={(name) => (chosen = name)} />
    {#if chosen === 'Snapshots' && overview?.snapshotCount}
      <SavePicture name="{overview.table.name}-history" target={() => view.querySelector('[role="listbox"]')} />
    {/if}
  </div>
  {#if overview}<Part {bench} {overview} />{/if}
</div>

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
  }

  .history {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.625rem;
    min-height: 0;
    padding: 0.75rem 0.875rem;
  }
</style>
