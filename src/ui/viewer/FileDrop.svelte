<script lang="ts">
  // Opens a file that is dropped anywhere on the page, or chosen in the system's dialog.
  import { toBergyError, type ErrorData } from '../../spec/errors';
  import Dialog from '../common/Dialog.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench }: { bench: Workbench } = $props();
  let input: HTMLInputElement;
  let error = $state.raw<ErrorData>();

  export function choose(): void {
    input.click();
  }

  async function open(file: File): Promise<void> {
    let bytes: Uint8Array;
    try {
      bytes = new Uint8Array(await file.arrayBuffer());
    } catch {
      const hint = 'Drop one file, not a folder, and one that fits in memory.';
      error = { code: 'STORAGE', message: `The browser could not read ${file.name}.`, hint };
      return;
    }
    try {
      bench.inspection.openFile(await bench.session.inspect.openFile(file.name, bytes));
    } catch (thrown) {
      error = toBergyError(thrown);
    }
  }

  function ondragover(event: DragEvent): void {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  }

  function ondropcapture(event: DragEvent): void {
    const [file, ...others] = event.dataTransfer?.files ?? [];
    const intoEditor = event.target instanceof Element && event.target.closest('.cm-content');
    if (!file || (intoEditor && /\.(sql|txt)$/i.test(file.name))) return;
    event.preventDefault();
    event.stopPropagation();
    if (others.length === 0) void open(file);
    else error = { code: 'UNSUPPORTED', message: 'The viewer opens one file at a time.', hint: 'Drop just one.' };
  }

  function onchange(): void {
    const [file] = input.files ?? [];
    if (file) void open(file);
    input.value = '';
  }
</script>

<svelte:window {ondragover} {ondropcapture} />

<input bind:this={input} type="file" hidden {onchange} />
{#if error}
  <Dialog title="The file did not open" onclose={() => (error = undefined)}><ErrorNotice {error} /></Dialog>
{/if}
