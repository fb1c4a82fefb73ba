<script lang="ts">
  // The lines and dots of the snapshots from place `start` up to `end`. All lengths are in rem.
  import type { SnapshotNode } from '../../inspect/api/history';
  import type { TrackShape } from './track-shape';

  interface Props {
    nodes: SnapshotNode[];
    shape: TrackShape;
    start: number;
    end: number;
    selected: bigint | undefined;
  }

  const { nodes, shape, start, end, selected }: Props = $props();
  const { axis, step, inset, breadth, lanePitch, placeOf } = $derived(shape);
  const length = $derived((end - start) * step);
  const [width, height] = $derived(axis === 'x' ? [length, breadth] : [breadth, length]);
  const [low, high] = $derived([placeOf(start), placeOf(end - 1)].sort((a, b) => a - b));
  const shown = $derived(nodes.slice(low, high + 1));
  // Of the children past the screen, one in each lane is enough to draw that lane's line.
  const joined = $derived([
    ...shown,
    ...new Map(
      nodes.slice(high + 1).flatMap((node) => (node.parent && node.parent.index <= high ? [[node.lane, node]] : [])),
    ).values(),
  ]);

  function point(index: number, lane: number): [number, number] {
    const along = (placeOf(index) - start) * step + inset;
    const across = 0.875 + lane * lanePitch;
    return axis === 'x' ? [along, across] : [across, along];
  }

  /** It leaves the parent's lane at once, and runs along the child's. */
  function edge({ index, lane }: SnapshotNode, parent: { index: number; lane: number }): string {
    const turn = Math.min(1, 2.25 / step);
    const at = (by: number, inLane: number): string => point(parent.index + by * turn, inLane).join(' ');
    const bend = `C${at(0.5, parent.lane)} ${at(0.5, lane)} ${at(1, lane)}`;
    return `M${at(0, parent.lane)}${bend}L${point(index, lane).join(' ')}`;
  }
</script>

<svg
  aria-hidden="true"
  viewBox="0 0 {width} {height}"
  style:width="{width}rem"
  style:height="{height}rem"
  style:left="{axis === 'x' ? start * step : 0}rem"
  style:top="{axis === 'x' ? 0 : start * step}rem"
>
  {#each joined as node (node.index)}
    {#if node.parent}<path class="line {node.state}" d={edge(node, node.parent)} />{/if}
  {/each}
  {#each shown as { index, lane, state, snapshotId } (index)}
    <g class={[state, { chosen: snapshotId === selected }]} transform="translate({point(index, lane).join(' ')})">
      {#if snapshotId === selected}<circle class="halo" r="0.5625" />{/if}
      {#if state === 'rolled-back'}
        <path class="dot" d="M-.26-.26.26.26M-.26.26.26-.26" />
      {:else if state === 'staged'}
        <rect class="dot" x="-0.25" y="-0.25" width="0.5" height="0.5" />
      {:else if state === 'branch'}
        <path class="dot" d="M0-.33.33 0 0 .33-.33 0z" />
      {:else}
        <circle class="dot" r="0.28" />
      {/if}
    </g>
  {/each}
</svg>

<style>
  svg {
    --track: var(--accent);
    position: absolute;
    stroke-width: 0.125;
    pointer-events: none;
  }

  .branch {
    --track: var(--good);
  }

  .rolled-back {
    --track: var(--bad);
  }

  .staged {
    --track: var(--violet);
  }

  .line {
    fill: none;
    stroke: var(--track);
    stroke-opacity: 0.45;
  }

  .line:is(.rolled-back, .staged) {
    stroke-dasharray: 0.25 0.2;
  }

  .dot {
    fill: var(--surface);
    stroke: var(--track);
  }

  .chosen .dot {
    fill: var(--track);
  }

  .halo {
    fill: var(--track);
    opacity: 0.22;
  }
</style>
