<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import Lazy from '../common/Lazy.svelte';
  import Segments from '../common/Segments.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import type { OpenRequest } from './register';
  import TableForm from './TableForm.svelte';

  const { bench, request, onclose }: { bench: Workbench; request: OpenRequest; onclose: () => void } = $props();
  const NOTES = {
    URL: 'A table on the web or in a bucket.',
    Connect: 'A catalog, a warehouse, or a table that needs keys.',
    Files: 'A folder or a zip on this device.',
  };
  type Part = keyof typeof NOTES;
  let part = $derived<Part>(request.folder ? 'Files' : 'URL');
  // What was dropped opens once, and not again when the user comes back to that part.
  let folder = $derived(request.folder);

  function turnTo(next: Part): void {
    part = next;
    folder = undefined;
  }
</script>

<Dialog title="Open table" width={44} {onclose}>
  <div class="parts">
    <div class="head">
      <Segments label="Source" names={Object.keys(NOTES) as Part[]} chosen={part} onchoose={turnTo} />
      <p class="soft">{NOTES[part]}</p>
    </div>
    {#key request}
      {#if part === 'URL'}
        <TableForm {bench} {request} {onclose} />
      {:else if part === 'Connect'}
        <Lazy load={() => import('../connect/ConnectPart.svelte')} props={{ bench, onclose }} />
      {:else}
        <Lazy load={() => import('./FilesPart.svelte')} props={{ bench, folder, onclose }} />
      {/if}
    {/key}
  </div>
</Dialog>

<style>
  .parts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
  }

  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.75rem;
    padding-bottom: 0.75rem;
    border-bottom: 1px solid var(--line-soft);
  }
</style>
