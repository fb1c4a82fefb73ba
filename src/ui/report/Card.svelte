<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** The card's answer, in a few words. */
    note?: string;
    controls?: Snippet;
    children: Snippet;
  }

  const { title, note, controls, children }: Props = $props();
  const id = $props.id();
</script>

<section aria-labelledby={id}>
  <div class="line">
    <h3 {id}>{title}</h3>
    {#if note}<p class="soft small">{note}</p>{/if}
    {#if controls}<div class="line push">{@render controls()}</div>{/if}
  </div>
  {@render children()}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.5rem;
    padding: 0.625rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: 0.625rem;
  }

  h3 {
    font-size: var(--text);
    font-weight: 650;
  }
</style>
