<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { untrack } from 'svelte';
  import { plural } from '../../spec/amounts';
  import { Load } from '../inspect/load.svelte';
  import RefChip from '../table/RefChip.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { allSnapshots } from './all-snapshots';
  import SnapshotList from './SnapshotList.svelte';
  import SnapshotMenu from './SnapshotMenu.svelte';
  import { STATES } from './wording';

  const { bench }: { bench: Workbench } = $props();
  const { session, inspection } = untrack(() => bench);
  const history = new Load(session, () => inspection.overview && allSnapshots(session.inspect, inspection.overview));
  const nodes = $derived(history.value);
  const selected = $derived(nodes?.find(({ snapshotId }) => snapshotId === inspection.snapshotId));
  let menu: SnapshotMenu;
  // A list that is resized as it is taken away reads its snapshots once more.
  let last: NonNullable<typeof nodes> = [];
  const listed = $derived.by(() => {
    if (nodes?.length) last = nodes;
    return last;
  });
</script>

<div class="strip">
  <button class="title" disabled={!!bench.selected?.kind} onclick={() => inspection.openView('History')}>
    <span class="caption">History</span>
    <span class="soft">{nodes ? plural(nodes.length, 'snapshot') : ''}</span>
  </button>
  {#if bench.selected?.kind === 'hive'}
    <p class="soft">A Hive table has no snapshots, so there is no past to read or to go back to.</p>
  {:else if bench.selected?.kind === 'view'}
    <p class="soft">A view has no snapshots. Its versions are in the panel above.</p>
  {:else if nodes?.length}
    <SnapshotList {bench} nodes={listed} axis="x" onmenu={(node, anchor) => menu.open(node, anchor)}>
      {#snippet children({ label, operation, refs, state, lane }, { lanePitch })}
        <span class="refs" style:top="{0.3125 + lane * lanePitch}rem">
          {#if refs.length > 0}
            <RefChip {...refs[0]} />
            {#if refs.length > 1}<span class="chip">+{refs.length - 1}</span>{/if}
          {:else if state === 'rolled-back' || state === 'staged'}
            <span class="chip state">{STATES[state]}</span>
          {/if}
        </span>
        <span class="name clip"><strong>{label}</strong> {operation}</span>
      {/snippet}
    </SnapshotList>
  {:else if history.error}
    <p class="soft clip">{history.error.message}</p>
  {:else if nodes}
    <p class="soft">None yet. The first write makes one.</p>
  {/if}
  {#if selected}
    <button
      class="button"
      aria-haspopup="menu"
      aria-label="Actions for {selected.label}"
      onclick={({ currentTarget }) => menu.open(selected, currentTarget)}
    >
      Actions for {selected.label}<Ellipsis />
    </button>
  {/if}
</div>
<SnapshotMenu bind:this={menu} {bench} />

<style>
  .strip {
    display: flex;
    gap: 0.625rem;
    height: 100%;
    padding: 0.1875rem 0.625rem 0.1875rem 0.25rem;
  }

  .title {
    display: grid;
    flex: none;
    align-content: center;
    min-width: 6rem;
    padding: 0 0.625rem;
    border-radius: 0.5rem;
    font-size: var(--text-small);
  }

  .title:enabled:hover {
    background: var(--hover);
  }

  p,
  .button {
    align-self: center;
  }

  .refs {
    position: absolute;
    right: 0.125rem;
    left: 1.5rem;
    z-index: 1;
    display: flex;
    gap: 0.125rem;
  }

  .state {
    background: var(--hover);
    color: var(--ink-soft);
  }

  .name {
    position: absolute;
    inset: 2.125rem 0.25rem auto 0.5rem;
    color: var(--ink-soft);
    font-size: var(--text-small);
    line-height: 1.125rem;
  }

  strong {
    color: var(--ink);
    font-weight: 620;
  }
</style>
