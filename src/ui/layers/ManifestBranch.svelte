<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import type { Change, ErrorData } from '../../inspect/api/common';
  import type { ManifestNode } from '../../inspect/api/graph';
  import { formatBytes, plural } from '../../spec/amounts';
  import { FILE_KINDS, shortFileName } from '../inspect/file-kinds';
  import type { Graph } from './graph';
  import ManifestFiles from './ManifestFiles.svelte';
  import Node from './Node.svelte';
  import { opensUnasked } from './scene';
  import type { Edge } from './wiring';

  const { graph, manifest, mark }: { graph: Graph; manifest: ManifestNode; mark: Change } = $props();
  const { bench, scene, compact } = $derived(graph);
  const { file, counts, content, change } = $derived(manifest);
  const name = $derived(shortFileName(file.path));
  const asked = $derived(bench.inspection.expanded.get(file.path));
  const open = $derived(asked ?? opensUnasked(scene, manifest));
  const Twist = $derived(compact ? (open ? ChevronUp : ChevronDown) : ChevronRight);
  let error = $state.raw<ErrorData>();

  const contents = $derived.by(() => {
    if (!counts) return formatBytes(manifest.bytes);
    const live = plural(counts.added + counts.existing, content === 'data' ? 'data file' : 'delete file');
    return counts.deleted > 0 ? `${live}, ${counts.deleted} removed` : live;
  });
  const edges = $derived.by(() => {
    const lists = [
      { snapshot: change === 'dropped' ? undefined : scene.snapshot, look: mark },
      { snapshot: change === 'added' ? undefined : scene.parent, look: 'earlier' as const },
    ];
    return lists.flatMap(({ snapshot, look }): Edge[] =>
      snapshot ? [{ from: snapshot.manifestList?.path ?? String(snapshot.snapshotId), to: file.path, look }] : [],
    );
  });
</script>

<li class={{ compact }}>
  <div class="manifest">
    <Node
      {graph}
      id={file.path}
      {edges}
      kind={FILE_KINDS.manifest}
      {name}
      short=""
      detail={contents}
      {mark}
      {error}
      turn={1}
      onclick={() => bench.inspection.openFile(file)}
    />
    {#if !compact || !open || asked}
      <button
        class="twist"
        aria-label="Files of manifest {name}"
        title="{open ? 'Hide' : 'Read'} its files"
        aria-expanded={open}
        onclick={() => bench.inspection.expanded.set(file.path, !open)}
        {@attach graph.wiring.node(`twist ${file.path}`)}
      >
        {#if compact && !open && counts}{counts.added + counts.existing || ''}{/if}<Twist />
      </button>
    {/if}
  </div>
  {#if open}
    <ManifestFiles {graph} {manifest} checked={asked === true || !compact} onerror={(found) => (error = found)} />
  {:else if !compact}
    <p class="range soft clip" title={manifest.partitions.join('\n')}>{manifest.partitions.join(' · ')}</p>
  {/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: var(--manifest-width) minmax(0, 1fr);
    align-items: start;
    gap: var(--file-gap);
  }

  .manifest {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 0.25rem;
  }

  .twist {
    position: relative;
    display: flex;
    align-items: center;
    justify-content: center;
    min-width: 1.5rem;
    height: 1.5rem;
    border: 1px solid var(--line);
    border-radius: 1rem;
    background: var(--surface);
    color: var(--ink-soft);
    font-size: 0.6875rem;
  }

  .twist:hover {
    background: var(--hover);
  }

  li:not(.compact) [aria-expanded='true'] :global(.lucide) {
    rotate: 180deg;
  }

  .range {
    align-self: center;
    font-size: var(--text-small);
  }

  .compact,
  .compact .manifest {
    display: flex;
    flex-direction: column;
    align-items: center;
  }

  .compact {
    flex: 0 1 auto;
    gap: clamp(0.875rem, 5dvh - 1.375rem, 1.75rem);
    min-width: 1.875rem;
  }

  .compact .twist {
    padding: 0 0.25rem;
  }
</style>
