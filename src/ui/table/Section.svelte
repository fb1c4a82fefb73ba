<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  const { title, note, children }: { title: string; note?: string; children: Snippet } = $props();
</script>

<details open>
  <summary>
    <span class="caption">{title}</span>
    <span class="note push">{note}</span>
    <ChevronRight />
  </summary>
  <div>{@render children()}</div>
</details>

<style>
  details:not(:last-child) {
    border-bottom: 1px solid var(--line-soft);
  }

  summary {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    height: 2.125rem;
    padding: 0 0.75rem 0 0.875rem;
    color: var(--ink-soft);
    font-size: 0.6875rem;
    cursor: pointer;
  }

  [open] > summary :global(.lucide) {
    rotate: 90deg;
  }

  div {
    padding: 0 0.875rem 0.625rem;
  }
</style>
