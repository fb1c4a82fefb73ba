<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, children }: { title: string; children: Snippet } = $props();
</script>

<section aria-label={title}>
  <h3>{title}</h3>
  {@render children()}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.4375rem;
    margin-bottom: 0.625rem;
    padding: 0.625rem 0.75rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: 0.625rem;
    background: var(--surface-soft);
    overflow-wrap: anywhere;
  }

  h3 {
    font-size: var(--text);
    font-weight: 650;
  }

  section :global(dt) {
    color: var(--ink-soft);
  }

  section :global(dd) {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.1875rem;
    margin-bottom: 0.375rem;
  }
</style>
