<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import type { FileScope, PartitionGroup } from '../../inspect/api/graph';
  import { formatBytes, plural } from '../../spec/amounts';
  import FileNodes from './FileNodes.svelte';
  import type { Graph } from './graph';
  import Node from './Node.svelte';

  interface Props {
    graph: Graph;
    scope: FileScope;
    group: PartitionGroup;
    from: string;
    stale: boolean;
  }

  const { graph, scope, group, from, stale }: Props = $props();
  const { key, label, data, deletes, dropped } = $derived(group);
  const id = $derived(`${scope.manifest}\n${key}`);
  const live = $derived(`${plural(data.files + deletes.files, 'file')} · ${formatBytes(data.bytes + deletes.bytes)}`);
  let open = $state(false);
</script>

<Node
  {graph}
  {id}
  edges={[{ from, to: id }]}
  kind={{ label: 'Partition', icon: open ? FolderOpen : Folder, colour: 'var(--ink-soft)' }}
  name={label || 'Unpartitioned'}
  detail={dropped > 0 ? `${live} · ${dropped} removed` : live}
  turn={0}
  expanded={open}
  onclick={() => (open = !open)}
/>
{#if open}
  <div><FileNodes {graph} scope={{ ...scope, partition: key }} {stale} checked /></div>
{/if}

<style>
  div {
    margin: -0.3125rem 0 0.25rem 0.875rem;
    padding: 0.3125rem 0 0 0.75rem;
    border-left: 1px solid var(--line-strong);
  }
</style>
