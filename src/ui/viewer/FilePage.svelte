<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Download from '@lucide/svelte/icons/download';
  import FileUp from '@lucide/svelte/icons/file-up';
  import { untrack } from 'svelte';
  import type { FileRef } from '../../inspect/api/common';
  import { toBergyError, type ErrorData } from '../../spec/errors';
  import { download } from '../common/download';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { formatBytes } from '../../spec/amounts';
  import Scroller from '../common/Scroller.svelte';
  import Segments from '../common/Segments.svelte';
  import { importing } from '../import/importing.svelte';
  import { fileName } from '../inspect/file-kinds';
  import FileKind from '../inspect/FileKind.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import FieldTree from './FieldTree.svelte';
  import FileRows from './FileRows.svelte';
  import FileStory from './FileStory.svelte';
  import JsonLines from './JsonLines.svelte';
  import Records from './Records.svelte';
  import RowStory from './RowStory.svelte';

  const props: { bench: Workbench; file: FileRef; position: number | undefined } = $props();
  // Each file gets a page of its own.
  const { bench, file, position: start } = untrack(() => ({ ...props }));
  const { session, inspection } = bench;
  const tableFile = 'table' in file ? file : undefined;
  const decoded = new Load(session, () => session.inspect.decode(file));
  let position = $state(start);
  let downloadError = $state.raw<ErrorData>();

  const parts = $derived.by(() => {
    const { hasLines, hasRows, records, header = [] } = decoded.value ?? {};
    const all = [hasLines && 'JSON', hasRows && 'Rows', records?.title, header.length > 0 && 'About the file'];
    return all.filter((name) => typeof name === 'string');
  });
  let chosen = $derived(parts[0]);

  function importRows(name: string, bytes: Uint8Array): void {
    importing.request = { file: new File([bytes as Uint8Array<ArrayBuffer>], name) };
    inspection.closeFile();
  }

  async function useBytes(use: typeof importRows): Promise<void> {
    try {
      downloadError = undefined;
      use(fileName(file.path), await session.inspect.bytes(file));
    } catch (error) {
      downloadError = toBergyError(error);
    }
  }
</script>

<div class="head">
  {#if inspection.trail.length > 1}
    <button class="button" onclick={() => inspection.back()}><ArrowLeft />Back</button>
  {/if}
  <div class="about">
    <p class="kind">
      <FileKind kind={decoded.value?.kind ?? tableFile?.kind ?? 'other'} named />
      {#if decoded.value}
        {const { format, bytes, explanation } = $derived(decoded.value)}
        <span class="chip">{format}{bytes === undefined ? '' : ` · ${formatBytes(bytes)}`}</span>
        <span>{explanation}</span>
      {/if}
    </p>
    <p class="location soft">{decoded.value?.location ?? file.path}</p>
  </div>
  {#if !tableFile && /parquet/i.test(decoded.value?.format ?? '')}
    <button class="button" onclick={() => useBytes(importRows)}><FileUp />Import as a table…</button>
  {/if}
  <button class="button" onclick={() => useBytes(download)}><Download />Download</button>
</div>
{#if downloadError}<ErrorNotice error={downloadError} />{/if}
<div class="columns">
  <div class="content">
    <Loaded load={decoded}>
      {#snippet children({ error, header, records })}
        {#if error}<ErrorNotice {error} />{/if}
        {#if parts.length > 1}
          <Segments label="Part of the file" names={parts} {chosen} onchoose={(name) => (chosen = name)} />
        {/if}
        {#if chosen === 'JSON'}
          <JsonLines {bench} {file} />
        {:else if chosen === 'Rows'}
          <FileRows {bench} {file} {start} bind:position />
        {:else if records && chosen === records.title}
          <Records {bench} {file} title={records.title} />
        {:else if header.length > 0}
          <Scroller label="About the file"><FieldTree {bench} fields={header} /></Scroller>
        {/if}
      {/snippet}
    </Loaded>
  </div>
  {#if tableFile}
    <div class={['why', { brief: tableFile.kind === 'metadata' }]}>
      <Scroller label="Why is this here?">
        {#if position !== undefined}<RowStory {bench} file={tableFile} {position} />{/if}
        <FileStory {bench} file={tableFile} />
      </Scroller>
    </div>
  {/if}
</div>

<style>
  .head {
    display: flex;
    align-items: start;
    gap: 0.75rem;
    padding-bottom: 0.625rem;
    border-bottom: 1px solid var(--line);
  }

  .about {
    flex: 1;
    min-width: 0;
  }

  .kind {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.5rem;
  }

  .location {
    margin-top: 0.125rem;
    font-size: 0.6875rem;
    overflow-wrap: anywhere;
  }

  .columns {
    display: flex;
    flex: 1;
    gap: 1rem;
    min-height: 0;
  }

  .content,
  .why {
    display: flex;
    flex-direction: column;
    gap: 0.5rem;
    min-width: 0;
    min-height: 0;
  }

  .content {
    flex: 1;
    container-type: inline-size;
  }

  .why {
    flex: 0 0 19rem;
    font-size: var(--text-small);
  }

  .brief {
    flex-basis: 12rem;
  }

  @media (max-width: 860px) {
    .columns {
      flex-direction: column;
    }

    .why {
      flex-basis: 30%;
    }
  }
</style>
