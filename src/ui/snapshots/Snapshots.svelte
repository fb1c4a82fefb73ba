<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { untrack } from 'svelte';
  import type { Overview } from '../../inspect/api/history';
  import { formatInstant } from '../common/format';
  import Scroller from '../common/Scroller.svelte';
  import FileLink from '../inspect/FileLink.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import RefChip from '../table/RefChip.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { allSnapshots } from './all-snapshots';
  import { selectedSnapshot } from './selected.svelte';
  import SnapshotList from './SnapshotList.svelte';
  import SnapshotMenu from './SnapshotMenu.svelte';
  import { fileChange, rowChange, STATES } from './wording';

  const { bench, overview }: { bench: Workbench; overview: Overview } = $props();
  const { session } = untrack(() => bench);
  const history = new Load(session, () => allSnapshots(session.inspect, overview));
  const selected = selectedSnapshot(() => bench);
  let menu: SnapshotMenu;
</script>

<div class="snapshots">
  <div class="left">
    <Loaded load={history}>
      {#snippet children(nodes)}
        {#if nodes.length > 0}
          <SnapshotList {bench} {nodes} axis="y" onmenu={(node, anchor) => menu.open(node, anchor)}>
            {#snippet children(node, { breadth })}
              <div class="row" style:padding-left="{breadth + 0.25}rem">
                <span class="line">
                  <strong>{node.label} {node.operation}</strong>
                  {#each node.refs.slice(0, 3) as ref (ref.name)}<RefChip {...ref} />{/each}
                  {#if node.refs.length > 3}<span class="chip">+{node.refs.length - 3}</span>{/if}
                  {#if node.state !== 'current' && node.state !== 'ancestor'}<em>{STATES[node.state]}</em>{/if}
                  <span class="push">{rowChange(node)}</span>
                </span>
                <span class="line soft small">
                  <span class="clip">{[formatInstant(node.timestampMs), node.engine].filter(Boolean).join(' · ')}</span>
                  <span class="push">{fileChange(node)}</span>
                </span>
              </div>
            {/snippet}
          </SnapshotList>
        {:else}
          <p class="soft">No snapshots yet. The first write makes one.</p>
        {/if}
      {/snippet}
    </Loaded>
  </div>
  <Loaded load={selected}>
    {#snippet children(snapshot)}
      <section aria-label="Selected snapshot">
        <div class="line">
          <h3>{snapshot.label} {snapshot.operation}</h3>
          <em>{STATES[snapshot.state]}</em>
          <button
            class="button push"
            aria-haspopup="menu"
            onclick={(event) => menu.open(snapshot, event.currentTarget)}
          >
            Actions<Ellipsis />
          </button>
        </div>
        <Scroller label="Facts of the snapshot">
          <dl class="facts-list">
            <dt>Id</dt>
            <dd>{snapshot.snapshotId}</dd>
            <dt>Parent</dt>
            <dd>
              {snapshot.parentId ?? 'none'}{snapshot.parentId !== undefined && !snapshot.parent ? ' (expired)' : ''}
            </dd>
            <dt>Committed</dt>
            <dd>{formatInstant(snapshot.timestampMs)} UTC</dd>
            <dt>Sequence number</dt>
            <dd>{snapshot.sequenceNumber}</dd>
            {#if snapshot.refs.length > 0}
              <dt>Refs</dt>
              <dd>
                {#each snapshot.refs as ref (ref.name)}<RefChip {...ref} />{/each}
              </dd>
            {/if}
            {#if snapshot.manifestList}
              <dt>Manifest list</dt>
              <dd><FileLink {bench} file={snapshot.manifestList} /></dd>
            {/if}
          </dl>
          <h4 class="caption">Summary</h4>
          <ul>
            {#each snapshot.summary as { key, value, explanation } (key)}
              <li>
                <span class="entry"><code>{key}</code><span>{value}</span></span>
                <span class="soft small">{explanation}</span>
              </li>
            {/each}
          </ul>
        </Scroller>
      </section>
    {/snippet}
  </Loaded>
</div>
<SnapshotMenu bind:this={menu} {bench} />

<style>
  .snapshots {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr);
    gap: 0.875rem;
    min-height: 0;
  }

  .left,
  section {
    display: flex;
    flex-direction: column;
    gap: 0.5rem;
    min-height: 0;
  }

  section {
    padding-left: 0.875rem;
    border-left: 1px solid var(--line-soft);
    font-size: var(--text-small);
  }

  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    height: 100%;
    padding-right: 0.625rem;
    font-variant-numeric: tabular-nums;
  }

  .line {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    white-space: nowrap;
  }

  strong,
  h3 {
    font-weight: 600;
  }

  h3 {
    font-size: 0.9375rem;
  }

  h4 {
    margin: 0.875rem 0 0.25rem;
  }

  em {
    color: var(--ink-soft);
    font-size: var(--text-small);
  }

  .small {
    font-size: 0.6875rem;
  }

  li {
    display: grid;
    padding: 0.1875rem 0.375rem 0.1875rem 0;
    border-top: 1px solid var(--line-soft);
    overflow-wrap: anywhere;
  }

  .entry {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 1rem;
  }
</style>
