<script lang="ts">
  import FileArchive from '@lucide/svelte/icons/file-archive';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { onDestroy, onMount } from 'svelte';
  import { plural } from '../../spec/amounts';
  import { toBergyError, type ErrorData } from '../../spec/errors';
  import { quoteParts } from '../../spec/quote';
  import { findTable } from '../catalog/names';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { handOver, statementsFor } from './folders';
  import type { LocalFolder } from './register';

  /** `folder` was dropped on the page. */
  const { bench, folder, onclose }: { bench: Workbench; folder?: LocalFolder; onclose: () => void } = $props();
  const closing = new AbortController();
  let folderInput: HTMLInputElement;
  let zipInput: HTMLInputElement;
  let filesSeen = $state<number>();
  let error = $state.raw<ErrorData>();

  onMount(() => void (folder && open(folder)));
  onDestroy(() => closing.abort());

  async function open(given: LocalFolder): Promise<void> {
    [error, filesSeen] = [undefined, 0];
    let first: string[] | undefined;
    try {
      const opened = await handOver(bench, given, closing.signal, () => filesSeen!++);
      await bench.catalog.refresh();
      for (const { sql, table } of statementsFor(opened, bench.catalog.scope)) {
        closing.signal.throwIfAborted();
        const run = sql === undefined ? undefined : bench.execute(sql);
        await run?.ended;
        if (run?.error) error ??= run.error;
        else first ??= table;
      }
    } catch (thrown) {
      error = toBergyError(thrown);
    }
    await bench.catalog.refresh();
    filesSeen = undefined;
    if (!first || closing.signal.aborted) return;
    const found = findTable(first, bench.catalog.scope);
    // A large folder may not be listed yet.
    if (found) bench.pick(found.table);
    else void bench.runSql(`SELECT * FROM ${quoteParts(first)} LIMIT 1000;`);
    if (!error) onclose();
  }

  function onchange({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const files = [...(input.files ?? [])];
    if (files.length > 0) void open(input === zipInput ? { zip: files[0] } : { files });
    input.value = '';
  }
</script>

<div class="zone">
  <FolderOpen />
  <p class="lead" role="status">
    {filesSeen === undefined
      ? 'Drop a folder or a zip anywhere on this page'
      : `Looking for tables${filesSeen > 0 ? ` among ${plural(filesSeen, 'file')}` : ''}…`}
  </p>
  <p class="soft">A warehouse, a namespace, one table, or Parquet or ORC files in <code>key=value</code> folders.</p>
  <div class="buttons">
    <button class="button primary" disabled={filesSeen !== undefined} onclick={() => folderInput.click()}>
      <FolderOpen />Choose a folder…
    </button>
    <button class="button" disabled={filesSeen !== undefined} onclick={() => zipInput.click()}>
      <FileArchive />Choose a zip…
    </button>
  </div>
  <input bind:this={folderInput} type="file" webkitdirectory hidden {onchange} />
  <input bind:this={zipInput} type="file" accept=".zip" hidden {onchange} />
</div>
{#if error}<ErrorNotice {error} />{/if}
<p class="soft note">
  Nothing is uploaded, copied or changed, whatever the browser's prompt says. The files stay open until the page is
  closed or reloaded.
</p>

<style>
  .zone {
    display: grid;
    justify-items: center;
    gap: 0.375rem;
    padding: 1.75rem 1rem;
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius);
    background: linear-gradient(var(--sky-low), var(--surface));
    text-align: center;
  }

  .zone > :global(.lucide) {
    color: var(--accent);
    font-size: 1.75rem;
  }

  .lead {
    font-size: 0.9375rem;
    font-weight: 600;
  }

  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
    margin-top: 0.625rem;
  }

  .note {
    font-size: var(--text-small);
  }
</style>
