<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Hexagon from '@lucide/svelte/icons/hexagon';
  import Layers from '@lucide/svelte/icons/layers';
  import Lock from '@lucide/svelte/icons/lock';
  import { untrack } from 'svelte';
  import type { TableEntry } from '../../session/api';
  import { formatBytes, plural } from '../../spec/amounts';
  import { quoteString } from '../../spec/quote';
  import { sqlName } from '../catalog/names';
  import { fileName, shortFileName } from '../inspect/file-kinds';
  import FileKind from '../inspect/FileKind.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import ShowMore from '../inspect/ShowMore.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import EntryHeading from './EntryHeading.svelte';

  const FILES_SHOWN = 8;

  const { bench, table }: { bench: Workbench; table: TableEntry } = $props();
  const { session } = untrack(() => bench);
  let limit = $state(30);
  const load = new Load(session, (runId) => session.inspect.hiveFolders(table, { offset: 0, limit }, runId));

  function migrate(): void {
    const name = quoteString(sqlName(table, bench.catalog.scope));
    void bench.runSql(`CALL system.migrate(${name}, dry_run => true);`, 'Migrate');
  }
</script>

<EntryHeading {table} icon={Hexagon} colour="var(--amber)">
  <span class="chip hive">Hive table{load.value ? `, ${load.value.format}` : ''}</span>
  {#if load.value?.readOnly}<span class="chip"><Lock />Read-only</span>{/if}
  {#each load.value?.partitionColumns ?? [] as name (name)}
    <span class="chip" title="Partitioned by {name}"><Layers /><span class="clip">{name}</span></span>
  {/each}
</EntryHeading>
<div class="body">
  <div class="bar">
    <span class="caption">Inside the table</span>
    <button class="button quiet push" onclick={migrate}>Preview migration</button>
  </div>
  <p class="soft">No metadata file, no manifests. Whatever is in these folders right now is the table.</p>
  <Loaded {load} doing="Listing">
    {#snippet children({ location, items, total })}
      <p class="row root" title={location}><FolderOpen /><span class="clip">{fileName(location)}/</span></p>
      <ul aria-label="Folders">
        {#each items as { path, files } (path)}
          <li>
            {#if path}
              <p class="row folder" title={path}>
                <FolderOpen /><span class="clip">{path}/</span>
                <span class="soft push">{plural(files.length, 'file')}</span>
              </p>
            {/if}
            <ul class={{ nested: path }}>
              {#each files.slice(0, FILES_SHOWN) as { name, bytes } (name)}
                <li class="row" title={name}>
                  <FileKind kind="data" /><span class="clip">{shortFileName(name)}</span>
                  {#if bytes !== undefined}<span class="soft push">{formatBytes(bytes)}</span>{/if}
                </li>
              {/each}
              {#if files.length > FILES_SHOWN}
                <li class="row soft">and {plural(files.length - FILES_SHOWN, 'more file')}</li>
              {/if}
            </ul>
          </li>
        {/each}
      </ul>
      {#if total <= 1 && !items[0]?.files.length}<p class="soft">No files yet.</p>{/if}
      <ShowMore bind:limit {total} noun="folder" />
    {/snippet}
  </Loaded>
</div>

<style>
  .hive {
    background: var(--warm-soft);
    color: var(--warm);
  }

  .body {
    position: relative;
    padding: 0.125rem 0.875rem 0.75rem;
    overflow-y: auto;
    font-size: var(--text-small);
  }

  .bar {
    display: flex;
    align-items: center;
    margin-right: -0.5rem;
  }

  .row {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    height: 1.5rem;
    white-space: nowrap;
  }

  .root {
    margin-top: 0.375rem;
  }

  .root,
  .folder .clip {
    font-weight: 600;
  }

  :is(.root, .folder) > :global(.lucide) {
    color: var(--amber);
  }

  ul[aria-label],
  .nested {
    margin-left: 0.375rem;
    padding-left: 0.625rem;
    border-left: 1px solid var(--line);
  }
</style>
