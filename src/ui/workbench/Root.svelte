<script lang="ts">
  import Lazy from '../common/Lazy.svelte';
  import { lessonRoute } from '../lessons/route.svelte';
  import App from './App.svelte';
  import type { Workbench } from './workbench.svelte';

  const { bench }: { bench: Workbench } = $props();

  // A page that opened on a lesson has not listed the user's tables yet.
  $effect(() => {
    if (lessonRoute.lesson === undefined && !bench.catalog.loaded) bench.catalog.refreshSoon();
  });
</script>

{#if lessonRoute.lesson === undefined}
  <App {bench} />
{:else}
  <Lazy load={() => import('../lessons/Lessons.svelte')} props={{}} />
{/if}
