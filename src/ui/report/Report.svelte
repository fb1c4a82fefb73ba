<!-- A page of cards and tables, and the styles that its parts share. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<div class="report">{@render children()}</div>

<style>
  .report {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
    padding: 0.75rem 0.875rem;
    overflow-wrap: anywhere;
  }

  .report :global {
    .cards {
      display: grid;
      grid-template-columns: repeat(auto-fit, minmax(min(100%, 19rem), 1fr));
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
      width: var(--name-width, 34%);
      max-width: 0;
    }
  }
</style>
