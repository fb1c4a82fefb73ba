<script lang="ts">
  import type { Json, ResultColumn } from '../../session/api';
  import { toBergyError } from '../../spec/errors';
  import { copyText } from '../common/clipboard';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { formatCount, plural } from '../../spec/amounts';
  import CellViewer from '../grid/CellViewer.svelte';
  import Grid from '../grid/Grid.svelte';
  import type { RowPages } from '../grid/row-pages.svelte';
  import { toTsv, type Block, type Cell } from '../grid/selection';

  const { columns, pages }: { columns: ResultColumn[]; pages: RowPages } = $props();
  const MAX_COPIED_CELLS = 1_000_000;

  let viewed = $state.raw<{ column: ResultColumn; row: number; value: Json }>();
  let toast = $state('');

  $effect(() => {
    if (!toast) return;
    const timer = setTimeout(() => (toast = ''), 2500);
    return () => clearTimeout(timer);
  });

  export function copyAll(): Promise<void> {
    return copy({ rowStart: 0, rowEnd: pages.rowCount, columnStart: 0, columnEnd: columns.length }, true);
  }

  async function copy({ rowStart, rowEnd, columnStart, columnEnd }: Block, withHeader = false): Promise<void> {
    const cells = (rowEnd - rowStart) * (columnEnd - columnStart);
    if (cells > MAX_COPIED_CELLS) {
      toast = `Too much for the clipboard. Select at most ${formatCount(MAX_COPIED_CELLS)} cells.`;
      return;
    }
    try {
      const rows = (await pages.fetch(rowStart, rowEnd)).map((row) => row.slice(columnStart, columnEnd));
      const copied = await copyText(toTsv(rows, columns.slice(columnStart, columnEnd), withHeader));
      toast = copied ? `Copied ${plural(cells, 'cell')}` : 'The browser did not allow copying.';
    } catch (error) {
      toast = toBergyError(error).message;
    }
  }

  function view({ row, column }: Cell): void {
    const values = pages.row(row);
    if (values) viewed = { column: columns[column], row, value: values[column] };
  }
</script>

{#if pages.error}
  <div class="lost"><ErrorNotice error={pages.error} /></div>
{:else}
  <Grid {columns} {pages} oncopy={copy} onopen={view} />
  {#if pages.rowCount === 0}<p class="none soft">No rows</p>{/if}
{/if}
<div aria-live="polite">
  {#if toast}<p class="toast">{toast}</p>{/if}
</div>
{#if viewed}<CellViewer {...viewed} onclose={() => (viewed = undefined)} />{/if}

<style>
  .lost {
    padding: 0 0.875rem;
  }

  .none {
    position: absolute;
    inset: 4.5rem 0 auto;
    text-align: center;
  }

  .toast {
    position: absolute;
    bottom: 1rem;
    left: 50%;
    z-index: 3;
    padding: 0.375rem 0.875rem;
    border-radius: 1rem;
    background: var(--ink);
    color: var(--surface);
    translate: -50%;
  }
</style>
