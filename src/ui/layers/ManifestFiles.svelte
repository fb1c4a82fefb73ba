<script lang="ts">
  // A manifest's files: by partition if they are many, and otherwise as they are.
  import { untrack } from 'svelte';
  import type { ErrorData } from '../../inspect/api/common';
  import type { FileScope, ManifestNode, PartitionPage } from '../../inspect/api/graph';
  import { Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';
  import FileNodes from './FileNodes.svelte';
  import type { Graph } from './graph';
  import PartitionBranch from './PartitionBranch.svelte';

  interface Props {
    graph: Graph;
    manifest: ManifestNode;
    /** Whether to open each file on the screen, to see if it is broken. */
    checked: boolean;
    onerror: (error: ErrorData | undefined) => void;
  }

  const GROUP_ABOVE = 12;

  const { graph, manifest, checked, onerror }: Props = $props();
  const { session } = untrack(() => graph.bench);
  const { file, counts, partitions } = $derived(manifest);
  const scope: FileScope = $derived({ table: file.table, snapshotId: file.snapshotId!, manifest: file.path });
  const from = $derived(graph.compact ? file.path : `twist ${file.path}`);
  const stale = $derived(manifest.change === 'dropped');
  const many = $derived(!counts || counts.added + counts.existing + counts.deleted > GROUP_ABOVE);
  const grouped = $derived(!graph.compact && many && partitions.length > 0);

  const groups = new Paged<PartitionPage>(session, 6, () => {
    const asked = scope;
    return grouped ? (range, runId) => session.inspect.partitions(asked, range, runId) : undefined;
  });
  // A manifest that cannot be read has no files, so its error shows where they would.
  const few = $derived((groups.load.value?.fileCount ?? Infinity) <= GROUP_ABOVE);
</script>

{#if grouped && !few}
  <div class="groups">
    <Loaded load={groups.load}>
      {#snippet children({ items })}
        {#each items as group (group.key)}<PartitionBranch {graph} {scope} {group} {from} {stale} />{/each}
      {/snippet}
    </Loaded>
    <Pager paged={groups} noun="partitions" />
  </div>
{:else}
  <FileNodes {graph} {scope} {from} {stale} {checked} {onerror} />
{/if}

<style>
  .groups {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.3125rem;
  }
</style>
