<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  /** What it holds is drawn, and so loaded, only while it is open. */
  const { summary, children }: { summary: string; children: Snippet } = $props();
  let open = $state(false);
</script>

<button class="soft small" aria-expanded={open} onclick={() => (open = !open)}><ChevronRight />{summary}</button>
{#if open}<div>{@render children()}</div>{/if}

<style>
  button {
    display: flex;
    align-items: center;
    gap: 0.125rem;
    width: fit-content;
    min-height: 1.5rem;
    padding-right: 0.25rem;
    border-radius: 0.25rem;
  }

  button:hover {
    color: var(--ink);
  }

  [aria-expanded='true'] :global(.lucide) {
    rotate: 90deg;
  }

  div {
    margin-left: 0.375rem;
    padding-left: 0.75rem;
    border-left: 2px solid var(--line);
  }
</style>
