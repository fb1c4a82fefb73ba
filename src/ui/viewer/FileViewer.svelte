<script lang="ts">
  import { tick } from 'svelte';
  import Dialog from '../common/Dialog.svelte';
  import { fileName } from '../inspect/file-kinds';
  import type { Workbench } from '../workbench/workbench.svelte';
  import FilePage from './FilePage.svelte';

  const { bench }: { bench: Workbench } = $props();
  const open = $derived(bench.inspection.trail.at(-1));
  let body = $state<HTMLElement>();

  // A link that leads to another file takes the focus away with it.
  $effect(() => {
    if (open) void tick().then(() => body?.focus());
  });
</script>

{#if open}
  <Dialog title={fileName(open.file.path)} width={82} tall onclose={() => bench.inspection.closeFile()}>
    <div bind:this={body} tabindex="-1">
      {#each [open] as page (page)}<FilePage {bench} file={page.file} position={page.position} />{/each}
    </div>
  </Dialog>
{/if}

<style>
  div {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.625rem;
    min-height: 0;
    outline: none;
  }
</style>
