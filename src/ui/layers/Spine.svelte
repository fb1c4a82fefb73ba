<script lang="ts">
  // The layers above the manifests, each with what it replaced.
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import MapPin from '@lucide/svelte/icons/map-pin';
  import type { ErrorData } from '../../inspect/api/common';
  import { formatInstant } from '../common/format';
  import { FILE_KINDS, shortFileName } from '../inspect/file-kinds';
  import { FOUND_BY } from '../overview/pointer';
  import type { Graph } from './graph';
  import Node from './Node.svelte';
  import { markOf } from './scene';

  const { graph, listError }: { graph: Graph; listError: ErrorData | undefined } = $props();
  const { bench, scene, compact } = $derived(graph);
  const { overview, snapshot, parent, earlier } = $derived(scene);

  const POINTER = { label: 'Catalog pointer', icon: MapPin, colour: 'var(--ink)' };
  const SNAPSHOT = { label: 'Snapshot', icon: GitCommit, colour: 'var(--accent)' };

  const metadata = $derived(overview.metadataFile.path);
  const metadataMark = $derived(scene.fresh && (scene.changes || snapshot?.state === 'current') ? 'added' : undefined);
  const versions = $derived([overview.metadataFile, earlier ?? []].flat());
  const snapshots = $derived([snapshot ?? [], parent ?? []].flat());
  const mark = $derived(markOf(scene, '', 'added'));

  function versionName(path: string): string {
    return /^(v?\d+)[-.]/.exec(shortFileName(path))?.[1] ?? shortFileName(path);
  }
</script>

<div class={['spine', { compact }]}>
  <div class="layer pointer">
    <span class="caption">Catalog</span>
    <Node
      {graph}
      id="pointer"
      edges={[{ from: 'pointer', to: metadata, look: metadataMark, route: 'down' }]}
      kind={POINTER}
      name={overview.table.name}
      detail={FOUND_BY[overview.pointer.foundBy]}
      turn={4}
      onclick={() => bench.inspection.openView('Overview')}
    />
  </div>
  <div class="layer">
    <span class="caption">Metadata</span>
    {#each versions as file (file.path)}
      <Node
        {graph}
        id={file.path}
        kind={FILE_KINDS.metadata}
        name={versionName(file.path)}
        detail={file.path === metadata ? 'current' : 'previous'}
        mark={file.path === metadata ? metadataMark : 'earlier'}
        turn={3}
        onclick={() => bench.inspection.openFile(file)}
      />
    {/each}
  </div>
  {#if snapshot}
    <div class="layer">
      <span class="caption">Snapshots</span>
      {#each snapshots as node (node.snapshotId)}
        {const look = $derived(node === snapshot ? mark : 'earlier')}
        <Node
          {graph}
          id={String(node.snapshotId)}
          edges={[{ from: metadata, to: String(node.snapshotId), look }]}
          kind={SNAPSHOT}
          name="{node.label} {node.operation ?? ''}"
          detail={formatInstant(node.timestampMs).slice(0, 10)}
          mark={look}
          turn={3}
          onclick={() => (node === snapshot ? bench.inspection.openView('History') : bench.travel(node.snapshotId))}
        />
      {/each}
    </div>
    <div class="layer">
      <span class="caption">{compact ? 'Lists' : 'Manifest lists'}</span>
      {#each snapshots as node (node.snapshotId)}
        {const file = $derived(node.manifestList)}
        {const look = $derived(node === snapshot ? mark : 'earlier')}
        {#if file}
          <Node
            {graph}
            id={file.path}
            edges={[{ from: String(node.snapshotId), to: file.path, look }]}
            kind={FILE_KINDS['manifest-list']}
            name="of {node.label}"
            detail={shortFileName(file.path)}
            mark={look}
            error={node === snapshot ? listError : undefined}
            turn={2}
            onclick={() => bench.inspection.openFile(file)}
          />
        {/if}
      {/each}
    </div>
  {/if}
</div>

<style>
  .spine {
    display: grid;
    flex: none;
    grid-template-columns: 5.5rem 7.25rem 6.75rem;
    align-content: start;
    gap: 1rem 1.25rem;
  }

  .layer {
    display: flex;
    flex-direction: column;
    gap: 0.5rem;
  }

  .pointer {
    grid-column: 1 / -1;
    width: 5.5rem;
  }

  /* The pointer's edge passes behind a caption. */
  .spine:not(.compact) .caption {
    position: relative;
    background: var(--surface);
  }

  .compact {
    grid-template-columns: minmax(0, 1fr);
    gap: clamp(0.75rem, 6dvh - 1.875rem, 1.625rem);
  }

  /* What is current is on the right, as it is in the history. */
  .compact .layer {
    display: grid;
    grid-auto-flow: dense;
    grid-template-columns: 3.5rem repeat(2, minmax(0, 1fr));
    align-items: center;
    gap: 0.375rem;
    width: auto;
  }

  .compact .layer > :global(:nth-child(2)) {
    grid-column: 3;
  }

  .compact .caption {
    font-weight: 450;
    letter-spacing: 0;
    text-transform: none;
  }
</style>
