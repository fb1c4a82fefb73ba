<script lang="ts">
  import { untrack } from 'svelte';
  import { innerWidth } from 'svelte/reactivity/window';
  import type { ResultColumn } from '../../session/api';
  import { hasMod } from '../common/keys';
  import { formatCount } from '../../spec/amounts';
  import { clamp, range } from '../common/numbers';
  import GridCell from './GridCell.svelte';
  import GridHeading from './GridHeading.svelte';
  import { columnEdges, columnsBetween, reveal, scrollScale } from './geometry';
  import { snapshotLabels } from '../snapshots/labels';
  import { presenter } from '../share/presenter.svelte';
  import { fittingWidth } from './measure';
  import type { RowPages } from './row-pages.svelte';
  import { blockBetween, contains, moveCell, type Block, type Cell } from './selection';

  interface Props {
    columns: ResultColumn[];
    pages: RowPages;
    oncopy: (block: Block) => void;
    onopen: (cell: Cell) => void;
  }

  const { columns, pages, oncopy, onopen }: Props = $props();
  const id = $props.id();
  const PREFETCH_ROWS = 30;

  let scroller: HTMLDivElement;
  const labelOf = snapshotLabels();
  /** In rem. */
  const LABEL_WIDTH = 2.5;
  let viewWidth = $state(0);
  let viewHeight = $state(0);
  let left = $state(0);
  /** How far into the rows the view is. It is finer than `scrollTop` when that is to scale. */
  let top = $state(0);
  let anchor = $state.raw<Cell>({ row: 0, column: 0 });
  let active = $state.raw<Cell>({ row: 0, column: 0 });
  /** Whether the keyboard led to the active cell, and the user has not scrolled away since. */
  let following = $state(false);
  /** Widths in rem, by column: what the rows seen so far need, and what the user chose. */
  const fitted = $state<number[]>([]);
  const chosen = $state<number[]>([]);

  const rem = $derived(
    (void presenter.on, innerWidth.current ? parseFloat(getComputedStyle(document.documentElement).fontSize) : 16),
  );
  const rowHeight = $derived(Math.round(1.75 * rem));
  const headHeight = $derived(Math.round(2.75 * rem));
  const gutter = $derived((1.5 + 0.45 * formatCount(pages.rowCount).length) * rem);
  const bodyHeight = $derived(Math.max(rowHeight, viewHeight - headHeight));
  const scale = $derived(scrollScale(pages.rowCount * rowHeight, bodyHeight));
  const widths = $derived(columns.map((_, index) => Math.ceil((chosen[index] ?? fitted[index] ?? 8) * rem)));
  const edges = $derived(columnEdges(widths));
  const firstRow = $derived(Math.floor(top / rowHeight));
  const rows = $derived(range(firstRow, Math.min(pages.rowCount, Math.ceil((top + bodyHeight) / rowHeight))));
  const shown = $derived(range(...columnsBetween(edges, left - 200, left + viewWidth + 200)));
  const last = $derived({ row: pages.rowCount - 1, column: columns.length - 1 });
  const block = $derived(blockBetween(anchor, active));
  const activeShows = $derived(rows.includes(active.row) && shown.includes(active.column));

  $effect(() => {
    const [start, end] = [Math.max(0, firstRow - PREFETCH_ROWS), firstRow + rows.length + PREFETCH_ROWS];
    untrack(() => pages.show(start, end));
  });

  $effect(() => {
    const loaded = rows.map((row) => pages.row(row)).filter((row) => row !== undefined);
    for (const index of shown) {
      const width =
        fittingWidth(columns[index], index, loaded) + (loaded.some((row) => labelOf(row[index])) ? LABEL_WIDTH : 0);
      if (width > untrack(() => fitted[index] ?? 0)) fitted[index] = width;
    }
  });

  // Columns are fitted as they come into view, which can push the active one out again.
  $effect(() => {
    if (!following) return;
    const [start, end] = edges.slice(active.column);
    untrack(() => (left = scroller.scrollLeft = reveal(left, viewWidth - gutter, start, end)));
  });

  function scrollTo(offset: number): void {
    top = clamp(offset, 0, scale.maxOffset);
    scroller.scrollTop = top / scale.ratio;
  }

  function onscroll(): void {
    if (Math.abs(left - scroller.scrollLeft) > 1) following = false;
    left = scroller.scrollLeft;
    const { scrollTop } = scroller;
    if (scale.ratio > 1 && Math.abs(scrollTop - top / scale.ratio) < 1.5) return;
    const atEnd = scrollTop > 0 && scrollTop + scroller.clientHeight >= scroller.scrollHeight - 1;
    top = atEnd ? scale.maxOffset : clamp(scrollTop * scale.ratio, 0, scale.maxOffset);
  }

  /** Left to the browser, a notch of the wheel would be scaled too, and skip rows. */
  function onwheel(event: WheelEvent): void {
    if (scale.ratio === 1 || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : rowHeight;
    scroller.scrollLeft += event.deltaX * unit;
    scrollTo(top + event.deltaY * unit);
  }

  function select(cell: Cell, extend: boolean): void {
    following = false;
    active = cell;
    if (!extend) anchor = cell;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (pages.rowCount === 0 || event.altKey) return;
    const mod = hasMod(event);
    const next = moveCell(active, event.key, mod, last, Math.floor(bodyHeight / rowHeight));
    if (next) {
      select(next, event.shiftKey);
      scrollTo(reveal(top, bodyHeight, next.row * rowHeight, (next.row + 1) * rowHeight));
      following = true;
    } else if (mod && event.key === 'a') [anchor, active] = [last, { row: 0, column: 0 }];
    else if (mod && event.key === 'c') oncopy(block);
    else if (!mod && (event.key === 'Enter' || event.key === ' ')) onopen(active);
    else return;
    event.preventDefault();
  }
</script>

<div
  bind:this={scroller}
  bind:clientWidth={viewWidth}
  bind:clientHeight={viewHeight}
  class="grid"
  role="grid"
  tabindex="0"
  aria-label="Rows"
  aria-readonly="true"
  aria-multiselectable="true"
  aria-rowcount={pages.rowCount + 1}
  aria-colcount={columns.length + 1}
  aria-activedescendant={activeShows ? `${id}-${active.row}-${active.column}` : undefined}
  {onscroll}
  {onwheel}
  {onkeydown}
>
  <div class="content" style:width="{gutter + edges[columns.length]}px" style:height="{headHeight + scale.height}px">
    <div class="view" style:height="{Math.min(viewHeight, headHeight + scale.height)}px">
      <div class="row head" role="row" aria-rowindex={1} style:height="{headHeight}px">
        <div class="number" role="columnheader" aria-colindex={1} style:width="{gutter}px">
          <span class="visually-hidden">Row</span>
        </div>
        <div style:width="{edges[shown[0]]}px"></div>
        {#each shown as index (index)}
          <GridHeading
            column={columns[index]}
            {index}
            width={widths[index]}
            onresize={(width) => (chosen[index] = Math.max(3, width / rem))}
          />
        {/each}
      </div>
      <div role="rowgroup" style:margin-top="{firstRow * rowHeight - top}px" style:line-height="{rowHeight - 1}px">
        {#each rows as row (row)}
          {const values = $derived(pages.row(row))}
          <div class="row" role="row" aria-rowindex={row + 2} aria-busy={!values} style:height="{rowHeight}px">
            <div class="number" role="rowheader" aria-colindex={1} style:width="{gutter}px">{formatCount(row + 1)}</div>
            <div style:width="{edges[shown[0]]}px"></div>
            {#each shown as column (column)}
              <GridCell
                id="{id}-{row}-{column}"
                index={column}
                value={values?.[column]}
                type={columns[column].type}
                width={widths[column]}
                selected={contains(block, row, column)}
                active={row === active.row && column === active.column}
                onselect={(extend) => select({ row, column }, extend)}
                onopen={() => onopen({ row, column })}
              />
            {/each}
          </div>
        {/each}
      </div>
    </div>
  </div>
</div>

<style>
  .grid {
    flex: 1;
    min-height: 0;
    overflow: auto;
    outline: none;
    overflow-anchor: none;
    font-variant-numeric: tabular-nums;
    user-select: none;
  }

  .grid:focus {
    --cell-selected: var(--selected);
    --cell-active: var(--accent);
  }

  .grid:focus-visible:not([aria-activedescendant]) {
    outline: 2px solid var(--accent);
  }

  .content {
    min-width: 100%;
  }

  .view {
    position: sticky;
    top: 0;
    overflow: clip;
  }

  .row {
    display: flex;
    border-bottom: 1px solid var(--line-soft);
    background: var(--surface);
  }

  .row:hover,
  .head {
    background: var(--surface-soft);
  }

  .row > :global(*) {
    flex: none;
  }

  .head {
    position: relative;
    z-index: 2;
    border-block: 1px solid var(--line);
  }

  .number {
    position: sticky;
    left: 0;
    z-index: 1;
    padding-right: 0.5rem;
    border-right: 1px solid var(--line-soft);
    background: inherit;
    color: var(--ink-soft);
    font-size: 0.6875rem;
    text-align: right;
  }
</style>
