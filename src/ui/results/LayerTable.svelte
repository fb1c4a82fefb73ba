<script lang="ts">
  import type { FileKind as Kind } from '../../inspect/api/common';
  import type { LayerChange, LayerChanges, LayerDelta } from '../../inspect/api/graph';
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import Faults from '../inspect/Faults.svelte';
  import FileKind from '../inspect/FileKind.svelte';
  import FileLink from '../inspect/FileLink.svelte';
  import Disclosure from '../report/Disclosure.svelte';
  import Mark from '../report/Mark.svelte';
  import RefChip from '../table/RefChip.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, changes }: { bench: Workbench; changes: LayerChanges } = $props();
  const { snapshots, refs, definition, faults } = $derived(changes);
  const layers: [string, Kind, LayerDelta][] = $derived([
    ['Metadata files', 'metadata', changes.metadata],
    ['Manifest lists', 'manifest-list', changes.manifestLists],
    ['Manifests', 'manifest', changes.manifests],
    ['Data files', 'data', changes.dataFiles],
    ['Delete files', 'position-deletes', changes.deleteFiles],
  ]);
</script>

{#snippet cell({ count, bytes, files }: LayerChange, look: 'added' | 'dropped')}
  <td class="name-cell">
    {#if count === 0}
      <span class="soft">0</span>
    {:else}
      <div class="files">
        <span class="count"><Mark {look} text={formatCount(count)} /></span>
        <div>
          {#if count === 1 && files.length === 1}
            <FileLink {bench} file={files[0]} />
          {:else if files.length > 0}
            <Disclosure summary={bytes ? formatBytes(bytes) : 'Files'}>
              {#each files as file, index (index)}<p><FileLink {bench} {file} /></p>{/each}
              {#if count > files.length}<p class="soft">and {formatCount(count - files.length)} more</p>{/if}
            </Disclosure>
          {/if}
        </div>
      </div>
    {/if}
  </td>
{/snippet}

<Faults {faults} />
<ul>
  {#if snapshots.added.length === 1}
    <li>Snapshot <strong>{snapshots.added[0].label}</strong> ({snapshots.added[0].operation}) is new.</li>
  {:else if snapshots.added.length > 1}
    <li>{plural(snapshots.added.length, 'snapshot')} are new.</li>
  {/if}
  {#if snapshots.dropped.length > 0}<li>{plural(snapshots.dropped.length, 'snapshot')} expired.</li>{/if}
  {#each refs as { name, type, from, to } (name)}
    <li class="line">
      <RefChip {name} {type} />
      {!to ? 'was dropped' : from ? `moved from ${from.label} to ${to.label}` : `starts at ${to.label}`}.
    </li>
  {/each}
  {#each definition as text, index (index)}<li><Mark look="changed" text="Definition" /> {text}</li>{/each}
</ul>
<table aria-label="Files by layer">
  <thead><tr><th>Layer</th><th>Added</th><th>Reused</th><th>Dropped</th></tr></thead>
  <tbody>
    {#each layers as [name, kind, { added, reused, dropped }] (name)}
      <tr>
        <th scope="row"><span class="layer"><span aria-hidden="true"><FileKind {kind} /></span>{name}</span></th>
        {@render cell(added, 'added')}
        <td class={{ soft: !reused }}>{reused === undefined ? 'not counted' : formatCount(reused)}</td>
        {@render cell(dropped, 'dropped')}
      </tr>
    {/each}
  </tbody>
</table>
{#if layers.some(([, , { dropped }]) => dropped.count > 0)}
  <p class="soft small">A dropped file stays in storage for as long as the table's history lists it.</p>
{/if}

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.75rem;
  }

  tbody :is(th, td) {
    line-height: 1.5rem;
    vertical-align: top;
  }

  .layer,
  .layer span {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    white-space: nowrap;
  }

  .files {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.5rem;
  }

  .count {
    display: flex;
    align-items: center;
    height: 1.5rem;
    line-height: 1.45;
  }
</style>
