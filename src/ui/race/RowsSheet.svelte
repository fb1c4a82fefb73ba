<script lang="ts">
  import { cellText } from '../grid/cell-text';
  import Badge from './Badge.svelte';
  import type { Rows, WriterName } from './model';
  import { MOST_ROWS } from './race';

  /** `by` has the writer that each row came from. */
  const { columns, rows, by }: Rows & { by?: (WriterName | undefined)[] } = $props();
</script>

<table class="sheet">
  <thead>
    <tr>
      {#each columns as { name }, index (index)}<th>{name}</th>{/each}
      {#if by}<th><span class="visually-hidden">Written by</span></th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each rows as row, index (index + JSON.stringify(row))}
      {const author = $derived(by?.[index])}
      <tr class={{ written: author }}>
        {#each row as value, at (at)}<td>{cellText(value, columns[at].type, { limit: 60 })}</td>{/each}
        {#if by}<td class="by">
            {#if author}<Badge name={author} />{/if}
          </td>{/if}
      </tr>
    {/each}
  </tbody>
</table>
{#if rows.length === 0}<p class="soft">No rows.</p>{/if}
{#if rows.length === MOST_ROWS}<p class="soft">At most {MOST_ROWS} rows are shown.</p>{/if}

<style>
  .sheet {
    font-size: var(--text);
  }

  .sheet :is(th, td) {
    padding: 0.0625rem 0.875rem;
    white-space: nowrap;
  }

  .sheet .by {
    padding-block: 0;
    font-size: 0.6875rem;
    text-align: right;
  }

  .written {
    background: var(--good-soft);
    font-weight: 600;
    animation: appear 0.6s;
  }

  p {
    padding: 0.25rem 0.875rem;
  }

  @keyframes appear {
    from {
      background: var(--aurora);
    }
  }
</style>
