<script lang="ts">
  import type { TableFileRef } from '../../inspect/api/common';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { shortFileName, shownKind } from './file-kinds';
  import FileKind from './FileKind.svelte';

  interface Props {
    bench: Workbench;
    file: TableFileRef;
    /** Opens the file at this row. */
    position?: number;
    /** In place of the file's name. */
    text?: string;
  }

  const { bench, file, position, text }: Props = $props();

  function open(): void {
    if (position === undefined) bench.inspection.openFile(file);
    else bench.inspection.openRow(file, position);
  }
</script>

<button title={file.path} onclick={open}>
  <FileKind kind={shownKind(file)} /><span class="clip">{text ?? shortFileName(file.path)}</span>
</button>

<style>
  button {
    display: inline-flex;
    align-items: center;
    gap: 0.3125rem;
    min-width: 0;
    max-width: 100%;
    min-height: 1.5rem;
    border-radius: 0.25rem;
    vertical-align: middle;
  }

  .clip {
    text-decoration: underline color-mix(in srgb, currentcolor 30%, transparent);
    text-underline-offset: 0.2em;
  }

  button:hover {
    color: var(--accent);
  }
</style>
