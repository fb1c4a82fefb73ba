<script lang="ts">
  import { untrack } from 'svelte';
  import type { ErrorData } from '../../inspect/api/common';
  import type { FileNode, FilePage, FileScope } from '../../inspect/api/graph';
  import { formatBytes, plural } from '../../spec/amounts';
  import { formatShortCount } from '../common/format';
  import Faults from '../inspect/Faults.svelte';
  import { FILE_KINDS, fileId, shortFileName, shownKind } from '../inspect/file-kinds';
  import { Load, Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';
  import type { Graph } from './graph';
  import { keyedByPath } from './keys';
  import Node from './Node.svelte';
  import { markOf } from './scene';
  import type { Edge } from './wiring';

  interface Props {
    graph: Graph;
    scope: FileScope;
    /** The node that their edges come from. */
    from?: string;
    /** Their manifest is one that the shown snapshot dropped. */
    stale: boolean;
    checked: boolean;
    onerror?: (error: ErrorData | undefined) => void;
  }

  const { graph, scope, from, stale, checked, onerror }: Props = $props();
  const { bench, compact } = untrack(() => graph);
  const { session, inspection } = bench;

  const files = new Paged<FilePage>(session, compact ? 4 : 12, () => {
    const asked = scope;
    return (range, runId) => session.inspect.files(asked, range, runId);
  });
  const items = $derived(files.load.value?.items ?? []);
  // Expiry may have deleted a dropped file, which is no fault.
  const live = $derived(items.filter(({ change }) => change !== 'dropped' && !stale).map(({ file }) => file));
  const nodes = $derived(
    keyedByPath(items).flatMap(({ key, item: node }) => {
      const mark = stale ? ('earlier' as const) : markOf(graph.scene, node.file.path, node.change);
      return mark ? [{ key, node, mark }] : [];
    }),
  );

  const broken = new Load(session, () => {
    const asked = live;
    if (!checked || asked.length === 0) return undefined;
    return session.inspect.check(asked).then((errors) => new Map(asked.map(({ path }, at) => [path, errors[at]])));
  });
  // Finding what a delete file applies to may read every manifest. On a large table the file viewer does it.
  const links = new Load(session, () => {
    const deletes = graph.scene.small ? live.filter(({ kind }) => kind !== 'data') : [];
    const pages = deletes.map((file) => session.inspect.deleteLinks(file, { offset: 0, limit: 50 }));
    return Promise.all(pages).then((all) => all.flatMap((page) => page.items));
  });

  $effect(() => onerror?.(files.load.error ?? files.load.value?.faults[0]));

  function idOf({ file }: FileNode): string {
    return live.includes(file) ? fileId(file) : `${scope.manifest}\n${fileId(file)}`;
  }

  function edgesOf(node: FileNode, look: Edge['look']): Edge[] {
    const applies = (links.value ?? []).filter(({ deleteFile }) => fileId(deleteFile) === idOf(node));
    return [
      ...(from ? [{ from, to: idOf(node), look }] : []),
      ...applies.map(({ deleteFile, dataFile }): Edge => {
        return { from: fileId(deleteFile), to: dataFile.path, look: 'applies', route: compact ? 'under' : 'beside' };
      }),
    ];
  }

  function detailOf({ partition, records, bytes, format }: FileNode): string {
    const shown = scope.partition === undefined && partition;
    const rows = plural(records, 'row');
    return [shown, format === 'PUFFIN' ? `vector of ${rows}` : rows, formatBytes(bytes)].filter(Boolean).join(' · ');
  }

  function explore(): void {
    inspection.expanded.set(scope.manifest!, true);
    inspection.openView('Layers');
  }
</script>

{#snippet list()}
  {#each nodes as { key, node, mark } (key)}
    {const error = $derived(broken.value?.get(node.file.path))}
    <Node
      {graph}
      id={idOf(node)}
      edges={edgesOf(node, mark)}
      kind={FILE_KINDS[shownKind(node.file)]}
      name={shortFileName(node.file.path)}
      short=""
      detail={detailOf(node)}
      {mark}
      {error}
      turn={0}
      onclick={() => inspection.openFile(node.file)}
    />
    {#if error && !compact}<p class="error">{error.code}: {error.message}</p>{/if}
  {/each}
{/snippet}

<div class={['files', { compact }]}>
  {#if compact}
    {@render list()}
    {#if files.total > files.size}
      {const more = $derived(files.total - files.size)}
      <button class="more" aria-label="{plural(more, 'more file')}, in Layers" onclick={explore}>
        +{formatShortCount(more)}
      </button>
    {/if}
  {:else}
    <Loaded load={files.load}>
      {#snippet children({ faults })}
        <Faults {faults} />
        {@render list()}
      {/snippet}
    </Loaded>
    <Pager paged={files} noun="files" />
  {/if}
</div>

<style>
  .files {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.3125rem;
  }

  .compact {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    max-width: calc(2 * var(--tile) + 0.3125rem);
  }

  .more {
    position: relative;
    height: 1.5rem;
    padding: 0 0.4375rem;
    border-radius: 1rem;
    background: var(--selected);
    color: var(--accent);
    font-size: 0.6875rem;
    font-weight: 600;
    text-align: center;
  }

  .error {
    color: var(--bad);
    font-size: var(--text-small);
    overflow-wrap: anywhere;
  }
</style>
