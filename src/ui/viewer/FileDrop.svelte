<script lang="ts">
  // Opens what is dropped anywhere on the page, or chosen in the system's dialog.
  import { toBergyError, type ErrorData } from '../../spec/errors';
  import Dialog from '../common/Dialog.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import Lazy from '../common/Lazy.svelte';
  import { importing } from '../import/importing.svelte';
  import { openDropped, openFile } from '../open/dropped';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench }: { bench: Workbench } = $props();
  let input: HTMLInputElement;
  let error = $state.raw<ErrorData>();

  export function choose(): void {
    input.click();
  }

  function report(thrown: unknown): void {
    error = toBergyError(thrown);
  }

  function ondragover(event: DragEvent): void {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  }

  function ondropcapture(event: DragEvent): void {
    const [file] = event.dataTransfer?.files ?? [];
    const intoEditor = event.target instanceof Element && event.target.closest('.cm-content');
    if (!file || (intoEditor && /\.(sql|txt)$/i.test(file.name))) return;
    event.preventDefault();
    event.stopPropagation();
    openDropped(event.dataTransfer!, bench).catch(report);
  }

  function onchange(): void {
    const [file] = input.files ?? [];
    if (file) openFile(file, bench).catch(report);
    input.value = '';
  }
</script>

<svelte:window {ondragover} {ondropcapture} />

<input bind:this={input} type="file" hidden {onchange} />
{#if importing.request}<Lazy load={() => import('../import/ImportDialog.svelte')} props={{ bench }} />{/if}
{#if error}
  <Dialog title="The file did not open" onclose={() => (error = undefined)}><ErrorNotice {error} /></Dialog>
{/if}
