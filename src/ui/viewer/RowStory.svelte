<script lang="ts">
  import { untrack } from 'svelte';
  import type { TableFileRef } from '../../inspect/api/common';
  import FileLink from '../inspect/FileLink.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import SnapshotLink from '../inspect/SnapshotLink.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Story from './Story.svelte';

  const { bench, file, position }: { bench: Workbench; file: TableFileRef; position: number } = $props();
  const { session } = untrack(() => bench);
  const provenance = new Load(session, (runId) => session.inspect.rowProvenance(file, position, runId));
</script>

<Story title="Why is row {position} here?">
  <Loaded load={provenance}>
    {#snippet children({ explanation, writtenBy, deletedBy })}
      <p aria-live="polite">{explanation}</p>
      <dl>
        <dt>Written by</dt>
        <dd><SnapshotLink {bench} table={file.table} snapshot={writtenBy} /></dd>
        {#each deletedBy as { deleteFile, addedBy, reason }, index (index)}
          <dt>Deleted by</dt>
          <dd>
            <SnapshotLink {bench} table={file.table} snapshot={addedBy} />
            <FileLink {bench} file={deleteFile} />
            {#if !explanation.includes(reason)}<p class="soft">{reason}</p>{/if}
          </dd>
        {/each}
      </dl>
    {/snippet}
  </Loaded>
</Story>
