<script lang="ts" generics="Row extends { values: Json[] }">
  import type { Snippet } from 'svelte';
  import type { Json, ResultColumn } from '../../inspect/api/common';
  import Scroller from '../common/Scroller.svelte';
  import { isNumeric, shortTypeText } from '../common/type-text';
  import { cellText } from '../grid/cell-text';
  import ShowMore from '../inspect/ShowMore.svelte';

  interface Props {
    label: string;
    columns: (ResultColumn & { id?: number })[];
    rows: Row[];
    /** The first column, which says where a row is. */
    heading: string;
    place: Snippet<[Row]>;
    isDeleted: (row: Row) => boolean;
    isMarked?: (row: Row) => boolean;
  }

  const { label, columns, rows, heading, place, isDeleted, isMarked }: Props = $props();
  let limit = $state(30);
  const shown = $derived(columns.slice(0, limit));

  function reveal(row: HTMLElement): void {
    row.scrollIntoView({ block: 'nearest', inline: 'start' });
  }
</script>

<Scroller {label}>
  <table class="sheet">
    <thead>
      <tr>
        <th>{heading}</th>
        {#each shown as { name, type, id }, index (index)}
          <th class={{ number: isNumeric(type) }}>
            {name}<span class="type soft">{shortTypeText(type)}{id === undefined ? '' : ` · id ${id}`}</span>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row, at (at)}
        {const marked = $derived(isMarked?.(row))}
        <tr class={{ deleted: isDeleted(row) }} aria-current={marked || undefined} {@attach marked && reveal}>
          <th scope="row"><span class="place">{@render place(row)}</span></th>
          {#each shown as { type }, index (index)}
            {const text = $derived(cellText(row.values[index], type, { limit: 300 }))}
            <td class={['clip', { number: isNumeric(type), null: row.values[index] === null }]} title={text}>{text}</td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
  <ShowMore bind:limit total={columns.length} noun="column" />
</Scroller>

<style>
  .type {
    display: block;
    font-size: 0.6875rem;
    font-weight: 400;
  }

  table tbody th {
    width: 1%;
    padding-block: 0.0625rem;
    white-space: nowrap;
  }

  .place {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }

  td {
    max-width: 20rem;
  }

  .null {
    color: var(--ink-soft);
    font-style: italic;
  }

  .deleted {
    background: var(--bad-soft);
  }

  .deleted td {
    color: var(--ink-soft);
    text-decoration: line-through var(--bad);
  }

  [aria-current] {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
    scroll-margin-block: 5rem;
  }
</style>
