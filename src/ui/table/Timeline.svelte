<script lang="ts">
  import type { TableSummary } from '../../session/api';
  import { formatInstant } from '../common/format';
  import { arrowKeys } from '../common/keys';
  import RefChip from './RefChip.svelte';
  import { changeText, mainLine, type Snapshot } from './snapshots';

  interface Props {
    summary: TableSummary;
    /** The snapshot that the last query read. */
    shown: Snapshot | undefined;
    onpick: (snapshotId: bigint) => void;
  }

  const { summary, shown, onpick }: Props = $props();
  let limit = $state(12);

  const snapshots = $derived(summary.snapshots.slice(-limit).reverse());
  const older = $derived(summary.snapshots.length - snapshots.length);
  const onMain = $derived(mainLine(summary));
  const tabStop = $derived(shown && snapshots.includes(shown) ? shown : snapshots[0]);
</script>

<ol aria-label="Snapshots, newest first" {@attach arrowKeys}>
  {#each snapshots as snapshot (snapshot.snapshotId)}
    {const { snapshotId, operation, timestampMs } = $derived(snapshot)}
    <li>
      <button
        class={['snapshot', { aside: !onMain.has(snapshotId) }]}
        tabindex={snapshot === tabStop ? 0 : -1}
        aria-current={snapshot === shown}
        title="Query snapshot {snapshotId}{onMain.has(snapshotId)
          ? ''
          : ', which is not an ancestor of the current one'}"
        onclick={() => onpick(snapshotId)}
      >
        <span class="line">
          <strong>{operation ?? 'commit'}</strong>
          {#each summary.refs.filter((ref) => ref.snapshotId === snapshotId) as { name, type } (name)}
            <RefChip {name} {type} />
          {/each}
        </span>
        <span class="line facts">
          <span>{formatInstant(timestampMs)}</span>
          <span class="push">{changeText(snapshot)}</span>
        </span>
      </button>
    </li>
  {/each}
  {#if older > 0}
    <li><button class="button quiet" tabindex="-1" onclick={() => (limit += 100)}>Show older</button></li>
  {/if}
</ol>

<style>
  ol {
    margin: 0 -0.5rem;
  }

  .snapshot {
    position: relative;
    display: block;
    width: 100%;
    padding: 0.25rem 0.5rem 0.25rem 1.75rem;
    border-radius: var(--radius-small);
  }

  .snapshot:hover {
    background: var(--hover);
  }

  .snapshot[aria-current='true'] {
    background: var(--selected);
  }

  .snapshot::before,
  .snapshot::after {
    content: '';
    position: absolute;
    z-index: 1;
    left: 0.875rem;
    translate: -50%;
  }

  li:not(:last-child) .snapshot::before {
    top: 0.875rem;
    width: 2px;
    height: 100%;
    background: color-mix(in srgb, var(--accent) 30%, transparent);
  }

  .snapshot::after {
    top: 0.5625rem;
    box-sizing: border-box;
    width: 0.625rem;
    height: 0.625rem;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
  }

  .aside::after {
    border-color: var(--line-strong);
    border-radius: 2px;
    rotate: 45deg;
  }

  [aria-current='true']::after {
    background: var(--accent);
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--accent) 22%, transparent);
  }

  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.375rem;
  }

  strong {
    font-weight: 560;
  }

  .facts {
    margin-top: 0.0625rem;
    color: var(--ink-soft);
    font-size: 0.6875rem;
    font-variant-numeric: tabular-nums;
  }
</style>
