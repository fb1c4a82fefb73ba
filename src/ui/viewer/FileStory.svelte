<script lang="ts">
  import { untrack } from 'svelte';
  import type { TableFileRef } from '../../inspect/api/common';
  import type { DeleteLinkPage } from '../../inspect/api/graph';
  import { formatCount, plural } from '../../spec/amounts';
  import Faults from '../inspect/Faults.svelte';
  import FileLink from '../inspect/FileLink.svelte';
  import { Load, Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';
  import SnapshotLink from '../inspect/SnapshotLink.svelte';
  import RefChip from '../table/RefChip.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Story from './Story.svelte';

  /** The answer reads a manifest list for each snapshot, so a longer history waits to be asked. */
  const SHORT_HISTORY = 50;

  const { bench, file }: { bench: Workbench; file: TableFileRef } = $props();
  const { session } = untrack(() => bench);
  const { table, kind } = $derived(file);
  const overview = new Load(session, () => session.inspect.overview(table));
  const snapshots = $derived(overview.value?.snapshotCount);
  let asked = $derived(kind === 'metadata' || kind === 'manifest-list' || (snapshots ?? Infinity) <= SHORT_HISTORY);

  const provenance = new Load(session, (runId) => (asked ? session.inspect.fileProvenance(file, runId) : undefined));
  const links = new Paged<DeleteLinkPage>(session, 5, () =>
    kind === 'data' || kind.endsWith('deletes')
      ? (range, runId) => session.inspect.deleteLinks(file, range, runId)
      : undefined,
  );
</script>

<Story title="Why is this file here?">
  {#if !asked && !overview.loading}
    {#if snapshots}<p class="soft">The answer searches {plural(snapshots, 'snapshot')}.</p>{/if}
    <button class="button" onclick={() => (asked = true)}>Find out</button>
  {/if}
  <Loaded load={provenance} doing="Searching the history">
    {#snippet children({ explanation, addedBy, removedBy, keptBy, refs, faults })}
      <p>{explanation}</p>
      <dl>
        {#if addedBy}
          <dt>{kind === 'metadata' ? 'It added' : 'Added by'}</dt>
          <dd><SnapshotLink {bench} {table} snapshot={addedBy} /></dd>
        {/if}
        {#if removedBy.length > 0}
          <dt>Removed by</dt>
          {#each removedBy as snapshot, index (index)}<dd><SnapshotLink {bench} {table} {snapshot} /></dd>{/each}
        {/if}
        {#if keptBy.count > 0}
          <dt>Kept alive by {plural(keptBy.count, 'snapshot')}</dt>
          <dd>
            {#each keptBy.snapshots as snapshot, index (index)}<SnapshotLink {bench} {table} {snapshot} short />{/each}
            {#if keptBy.count > keptBy.snapshots.length}and {formatCount(keptBy.count - keptBy.snapshots.length)} older{/if}
          </dd>
        {/if}
        {#if refs.length > 0}
          <dt>Refs that reach it</dt>
          {#each refs as { name, type, head } (name)}
            <dd><RefChip {name} {type} />{head ? 'lists it now' : 'has it only in its history'}</dd>
          {/each}
        {/if}
      </dl>
      <Faults {faults} />
    {/snippet}
  </Loaded>
</Story>
{#if links.load.value || links.load.error || links.load.slow}
  <Story title={kind === 'data' ? 'Delete files that apply' : 'Data files that it applies to'}>
    <Loaded load={links.load}>
      {#snippet children({ items, faults })}
        {#each items as { dataFile, deleteFile, reason }, index (index)}
          <div>
            <FileLink {bench} file={kind === 'data' ? deleteFile : dataFile} />
            <p class="soft">{reason}</p>
          </div>
        {:else}
          <p class="soft">None.</p>
        {/each}
        <Faults {faults} />
      {/snippet}
    </Loaded>
    <Pager paged={links} noun="files" />
  </Story>
{/if}
