<!-- A scrolling page of cards and tables, and the styles that its parts share. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- Without a tab stop, a page that has no control could not be scrolled by keyboard. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="report" role="group" aria-label={label} tabindex="0">{@render children()}</div>

<style>
  .report {
    position: relative;
    display: grid;
    flex: 1;
    grid-auto-rows: max-content;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
    min-width: 0;
    min-height: 0;
    padding: 0.75rem 0.875rem;
    overflow-y: auto;
    overflow-wrap: anywhere;
    container: report / inline-size;
  }

  .report :global {
    .cards {
      display: grid;
      grid-template-columns: repeat(auto-fit, minmax(min(100%, 21rem), 1fr));
      gap: 0.75rem;
    }

    .line {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 0.25rem 0.5rem;
    }

    .small {
      font-size: var(--text-small);
    }

    table {
      width: 100%;
      border-collapse: collapse;
      font-size: var(--text-small);
      font-variant-numeric: tabular-nums;
      overflow-wrap: break-word;
    }

    :where(th, td) {
      padding: 0.25rem 0.75rem 0.25rem 0;
      font-weight: inherit;
      text-align: left;
    }

    :where(th, td):last-child {
      padding-right: 0;
    }

    :where(thead) th {
      color: var(--ink-soft);
      font-size: 0.6875rem;
      font-weight: 550;
      white-space: nowrap;
    }

    :where(tbody) tr {
      border-top: 1px solid var(--line-soft);
    }

    .figure-cell {
      width: 0;
      text-align: right;
      white-space: nowrap;
    }

    /* Takes its share of the width and no more, so that a long name is clipped. */
    .name-cell {
      width: 34%;
      max-width: 0;
    }

    select {
      min-width: 0;
      max-width: 100%;
      height: 1.875rem;
      padding: 0 0.375rem;
      border: 1px solid var(--line-strong);
      border-radius: var(--radius-small);
      background: var(--surface);
      color: inherit;
      font: inherit;
    }
  }
</style>
