<script lang="ts">
  import type { Snippet } from 'svelte';
  import OfflineStatus from '../offline/OfflineStatus.svelte';
  import ThemeToggle from '../theme/ThemeToggle.svelte';
  import { lessonRoute } from './route.svelte';

  const { children }: { children: Snippet } = $props();
</script>

<header>
  <button
    class="home"
    aria-label="Bergy's workbench"
    title="Back to the workbench"
    onclick={() => lessonRoute.go(undefined)}
  >
    <img src="./logo.svg" alt="" />
  </button>
  {@render children()}
  <OfflineStatus />
  <ThemeToggle />
</header>

<style>
  header {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.5rem;
    min-height: 3.25rem;
    padding: 0.375rem;
    position: relative;
    overflow-x: clip;
  }

  .home,
  img {
    width: 1.875rem;
    height: 1.875rem;
    outline-offset: 2px;
  }
</style>
