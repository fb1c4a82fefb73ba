<script lang="ts">
  import { formatInstant } from '../common/format';
  import { clamp } from '../common/numbers';
  import type { Comparison } from '../inspect/inspection.svelte';
  import { Load } from '../inspect/load.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  type Side = Comparison['from'];

  interface Props {
    bench: Workbench;
    label: string;
    side: Side;
    mayBeEmpty?: boolean;
    onpick: (side: Side) => void;
  }

  const { bench, label, side, mayBeEmpty = false, onpick }: Props = $props();
  // svelte-ignore state_referenced_locally
  const { session, inspection } = bench;
  const id = $props.id();
  /** A long history is offered a stretch at a time, around the chosen snapshot. */
  const OFFERED = 200;

  const load = new Load(session, async () => {
    const [{ table, refs, snapshotCount }, chosen] = [inspection.overview!, side];
    const index =
      typeof chosen === 'bigint'
        ? (await session.inspect.snapshot(table, chosen).catch(() => undefined))?.index
        : refs.find((ref) => ref.name === chosen)?.index;
    const offset = clamp((index ?? 0) - OFFERED / 2, 0, Math.max(0, snapshotCount - OFFERED));
    const { items } = await session.inspect.history(table, { offset, limit: OFFERED });
    return { snapshots: items.toReversed(), older: offset > 0, newer: offset + items.length < snapshotCount };
  });
</script>

<div>
  <label class="soft" for={id}>{label}</label>
  <select {id} bind:value={() => side, onpick}>
    <optgroup label="Branches and tags">
      {#each inspection.overview?.refs ?? [] as { name, type } (name)}
        <option value={name}>{name} ({type})</option>
      {/each}
    </optgroup>
    <optgroup label="Snapshots">
      {#if load.value?.newer}<option disabled>Choose the one below for newer ones</option>{/if}
      {#each load.value?.snapshots ?? [] as { snapshotId, label, operation, timestampMs } (snapshotId)}
        <option value={snapshotId}>{[label, operation, formatInstant(timestampMs)].filter(Boolean).join(' · ')}</option>
      {/each}
      {#if load.value?.older}<option disabled>Choose the one above for older ones</option>{/if}
    </optgroup>
    {#if mayBeEmpty}<option value={null}>The empty table</option>{/if}
  </select>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    white-space: nowrap;
  }

  select {
    flex: 1;
  }
</style>
