<script lang="ts">
  import Lazy from '../common/Lazy.svelte';
  import { lessonRoute } from '../lessons/route.svelte';
  import { shareRoute } from '../share/route.svelte';
  import App from './App.svelte';
  import type { Workbench } from './workbench.svelte';

  /** A page that opened on a share link has no workbench of the user's. */
  const { bench }: { bench?: Workbench } = $props();

  // A page that opened on a lesson has not listed the user's tables yet.
  $effect(() => {
    if (bench && lessonRoute.lesson === undefined && !bench.catalog.loaded) bench.catalog.refreshSoon();
  });
</script>

{#if !bench || shareRoute.shows}
  <Lazy load={() => import('../share/SharedPage.svelte')} props={{}} />
{:else if lessonRoute.lesson === undefined}
  <App {bench} />
{:else}
  <Lazy load={() => import('../lessons/Lessons.svelte')} props={{}} />
{/if}
