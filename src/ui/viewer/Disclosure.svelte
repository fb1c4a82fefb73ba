<script lang="ts">
  // Unlike `details`, it makes no nodes for what is closed.
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  const { open = false, summary, children }: { open?: boolean; summary: Snippet; children: Snippet } = $props();
  let shown = $derived(open);
</script>

<button aria-expanded={shown} onclick={() => (shown = !shown)}><ChevronRight />{@render summary()}</button>
{#if shown}<div>{@render children()}</div>{/if}

<style>
  button {
    display: flex;
    align-items: start;
    width: 100%;
    min-height: 1.5rem;
  }

  button:hover {
    background: var(--hover);
  }

  button > :global(.lucide) {
    width: 1.125rem;
    height: 1.5rem;
    padding: 0.125rem;
    color: var(--ink-soft);
  }

  [aria-expanded='true'] > :global(.lucide) {
    rotate: 90deg;
  }

  div {
    padding-left: 1.125rem;
  }
</style>
