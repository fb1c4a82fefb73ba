<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import { lessonRoute } from '../lessons/route.svelte';
  import { shareRoute } from './route.svelte';
</script>

{#if !shareRoute.embedded}
  <button class="button" onclick={() => lessonRoute.go(undefined)}><ArrowLeft />Back to my workbench</button>
{/if}
