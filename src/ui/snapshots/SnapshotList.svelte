<script lang="ts">
  // A git-style graph that draws only the snapshots in view.
  import { untrack, type Snippet } from 'svelte';
  import type { SnapshotNode } from '../../inspect/api/history';
  import { stepIndex } from '../common/keys';
  import { clamp, range } from '../common/numbers';
  import { capture } from '../share/capture.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { trackShape, type TrackShape } from './track-shape';
  import Tracks from './Tracks.svelte';
  import { describe } from './wording';

  interface Props {
    bench: Workbench;
    /** At least one. */
    nodes: SnapshotNode[];
    axis: 'x' | 'y';
    onmenu: (node: SnapshotNode, anchor: Element) => void;
    children: Snippet<[SnapshotNode, TrackShape]>;
  }

  const MARGIN = 3;
  const PICTURE_MARGIN = 100;

  const { bench, nodes, axis, onmenu, children }: Props = $props();
  const id = $props.id();
  let list: HTMLElement;
  let scrolled = $state(0);
  let width = $state(0);
  let height = $state(0);

  const selected = $derived(bench.inspection.snapshotId);
  const lanes = $derived(nodes.reduce((most, { lane }) => Math.max(most, lane + 1), 1));
  const shape = $derived(trackShape(axis, nodes.length, lanes));
  const room = $derived(axis === 'x' ? width : height);
  // The size of a rem depends on the window's.
  const pitch = $derived((void room, shape.step * parseFloat(getComputedStyle(document.documentElement).fontSize)));
  const margin = $derived(capture.active ? PICTURE_MARGIN : MARGIN);
  const start = $derived(clamp(Math.floor(scrolled / pitch) - margin, 0, nodes.length - 1));
  const end = $derived(clamp(Math.ceil((scrolled + room) / pitch) + margin, start + 1, nodes.length));
  /** The place that the keyboard is at. It follows the selection. */
  let cursor = $derived(shape.placeOf(nodes.find((node) => node.snapshotId === selected)?.index ?? nodes.length - 1));
  const places = $derived([...new Set([...range(start, end), cursor])].sort((a, b) => a - b));

  $effect(() => {
    const [from, to] = [(cursor - 0.5) * pitch, (cursor + 2) * pitch - room];
    if (room === 0) return;
    const now = untrack(() => scrolled);
    list[axis === 'x' ? 'scrollLeft' : 'scrollTop'] = Math.min(from, Math.max(to, now));
    onscroll();
  });

  function onscroll(): void {
    scrolled = axis === 'x' ? list.scrollLeft : list.scrollTop;
  }

  function openMenu(event: Event, place: number): void {
    event.preventDefault();
    onmenu(nodes[shape.placeOf(place)], document.getElementById(`${id}-${place}`) ?? list);
  }

  function placeAt({ target }: Event): number | undefined {
    const option = (target as Element).closest<HTMLElement>('[role="option"]');
    return option ? Number(option.dataset.place) : undefined;
  }

  function choose(place: number | undefined): void {
    if (place !== undefined) bench.travel(nodes[shape.placeOf(place)].snapshotId);
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const pages = ['PageUp', '', 'PageDown'].indexOf(key) - 1;
    const next = stepIndex(key, cursor, nodes.length, axis);
    if (key === 'ContextMenu' || (key === 'F10' && shiftKey)) return openMenu(event, cursor);
    if (key === 'Enter' || key === ' ') choose(cursor);
    else if (next !== undefined) cursor = next;
    else if (Math.abs(pages) === 1) cursor = clamp(cursor + pages * Math.floor(room / pitch), 0, nodes.length - 1);
    else return;
    event.preventDefault();
  }

  function onwheel({ deltaX, deltaY }: WheelEvent): void {
    if (axis === 'x' && deltaX === 0) list.scrollLeft += deltaY;
  }
</script>

<div
  bind:this={list}
  bind:clientWidth={width}
  bind:clientHeight={height}
  class="list {axis}"
  role="listbox"
  tabindex="0"
  aria-label="Snapshots, {axis === 'x' ? 'oldest' : 'newest'} first"
  aria-orientation={axis === 'x' ? 'horizontal' : 'vertical'}
  aria-activedescendant="{id}-{cursor}"
  style:--step="{shape.step}rem"
  style:--count={nodes.length}
  {onscroll}
  {onkeydown}
  {onwheel}
  onclick={(event) => choose(placeAt(event))}
  oncontextmenu={(event) => openMenu(event, placeAt(event) ?? cursor)}
>
  <div class="all">
    {#each places as place (place)}
      {const node = $derived(nodes[shape.placeOf(place)])}
      <div
        id="{id}-{place}"
        class={{ cursor: place === cursor }}
        role="option"
        aria-label={describe(node)}
        aria-selected={node.snapshotId === selected}
        aria-posinset={place + 1}
        aria-setsize={nodes.length}
        title={describe(node)}
        data-place={place}
        style:--place={place}
      >
        {@render children(node, shape)}
      </div>
    {/each}
    <Tracks {nodes} {shape} {start} {end} {selected} />
  </div>
</div>

<style>
  .list {
    flex: 1;
    min-width: 0;
    min-height: 0;
    outline: none;
  }

  .x {
    overflow: auto hidden;
  }

  .y {
    overflow: hidden auto;
  }

  .all {
    position: relative;
  }

  .x .all {
    width: calc(var(--count) * var(--step));
    height: 100%;
  }

  .y .all {
    height: calc(var(--count) * var(--step));
  }

  [role='option'] {
    position: absolute;
    border-radius: var(--radius-small);
    cursor: pointer;
  }

  .x [role='option'] {
    inset: 0 auto 0 calc(var(--place) * var(--step));
    width: var(--step);
  }

  .y [role='option'] {
    inset: calc(var(--place) * var(--step)) 0 auto;
    height: var(--step);
  }

  [role='option']:hover {
    background: var(--hover);
  }

  [role='option'][aria-selected='true'] {
    background: var(--selected);
  }

  .list:focus-visible .cursor {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
</style>
