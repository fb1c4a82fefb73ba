<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import type { Playing } from './playing.svelte';

  const { playing }: { playing: Playing } = $props();
  const current = $derived(playing.attempt?.index ?? -1);
  let nav: HTMLElement;

  $effect(() => {
    const dot = nav.children[current];
    if (dot instanceof HTMLElement) nav.scrollLeft = dot.offsetLeft - nav.clientWidth / 2;
  });
</script>

<nav bind:this={nav} aria-label="Steps">
  {#each playing.lesson.steps as { title, challenge }, index (index)}
    <button
      class={{ past: index < current }}
      aria-label="Step {index + 1}: {title}"
      aria-current={index === current ? 'step' : undefined}
      {title}
      onclick={() => playing.go(index)}
    >
      {#if challenge}<Flag />{:else}{index + 1}{/if}
    </button>
  {/each}
</nav>

<style>
  /* It scrolls where room is short, so that the bar stays one line. */
  nav {
    position: relative;
    display: flex;
    flex: 1 1 14rem;
    gap: 0.125rem;
    min-width: 0;
    padding: 0.1875rem;
    overflow-x: auto;
  }

  :global([data-presenting]) nav {
    flex-basis: 5rem;
  }

  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 1.5rem;
    height: 1.5rem;
    border: 1px solid var(--line-strong);
    border-radius: 50%;
    color: var(--ink-soft);
    font-size: 0.6875rem;
    font-weight: 650;
    outline-offset: 1px;
  }

  button:hover,
  .past {
    border-color: transparent;
    background: var(--surface);
    color: var(--accent);
  }

  button[aria-current] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }

  @media (pointer: coarse) {
    button {
      width: 1.875rem;
      height: 1.875rem;
    }
  }

  @media (max-width: 560px) {
    nav {
      flex-basis: 8rem;
    }
  }
</style>
