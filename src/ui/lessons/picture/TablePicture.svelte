<!-- A small table with all of its history. What the chosen snapshot uses is solid, and the rest is dashed. -->
<script lang="ts">
  import GitCommit from '@lucide/svelte/icons/git-commit-horizontal';
  import MapPin from '@lucide/svelte/icons/map-pin';
  import type { Snippet } from 'svelte';
  import type { FileNode } from '../../../inspect/api/graph';
  import type { Layer } from '../../../lessons/lesson';
  import { formatBytes, plural } from '../../../spec/amounts';
  import { FILE_KINDS, fileName, fileId, shownKind } from '../../inspect/file-kinds';
  import type { Inspection } from '../../inspect/inspection.svelte';
  import Edges from '../../layers/Edges.svelte';
  import { Wiring, type Edge, type Wire } from '../../layers/wiring';
  import { filesOf, type Anatomy, type Reading } from './anatomy';
  import Piece from './Piece.svelte';

  interface Props {
    anatomy: Anatomy;
    reading: Reading | undefined;
    inspection: Inspection;
    /** The paths that this step wrote. */
    written: ReadonlySet<string | undefined>;
    light: readonly Layer[];
  }

  const { anatomy, reading, inspection, written, light }: Props = $props();
  const { overview, versions, snapshots, manifests, files, links } = $derived(anatomy);
  const POINTER = { label: 'Catalog pointer of', icon: MapPin, colour: 'var(--ink)' };
  const SNAPSHOT = { label: 'Snapshot', icon: GitCommit, colour: 'var(--accent)' };
  /** With more snapshots than this, the lines from all of their lists would be a thicket. */
  const FEW = 3;
  /** In rem, where there is room. */
  const WIDE = 8.25;
  let wires = $state.raw<Wire[]>([]);
  const wiring = new Wiring(
    () => 'down',
    (drawn) => (wires = drawn),
  );

  const metadata = $derived(overview.metadataFile.path);
  const shownId = $derived(inspection.picked ?? reading?.snapshotId ?? overview.current?.snapshotId);
  const shown = $derived(snapshots.find(({ node }) => node.snapshotId === shownId));
  const verdicts = $derived(reading?.snapshotId === shownId ? reading?.verdicts : undefined);
  const usedManifests = $derived(new Set(shown?.manifests));
  const usedFiles = $derived(filesOf(anatomy, shownId));

  function lookOf(isUsed: boolean, path?: string): Edge['look'] {
    if (!isUsed || (path && verdicts?.get(path)?.kept === false)) return 'earlier';
    return 'added';
  }

  function detailsOf({ partition, records, bytes, file }: FileNode): string[] {
    const values = partition.replace(/(^|\/)[^=/]*=/g, '$1');
    return [
      values,
      `${file.kind === 'data' ? plural(records, 'row') : `hides ${records}`} · ${formatBytes(bytes)}`,
    ].filter(Boolean);
  }
</script>

{#snippet layer(name: Layer, title: string, widths: number[], cells: Snippet)}
  <div class={['layer', name, { lit: light.includes(name) }]} role="group" aria-label={title}>
    <span class="title">{title}</span>
    <div class="cells" style:grid-template-columns={widths.map((width) => `minmax(0, ${width}rem)`).join(' ')}>
      {#if widths.length > 0}{@render cells()}{:else}<span class="none soft">none yet</span>{/if}
    </div>
  </div>
{/snippet}

{#snippet pointer()}
  <div class={['cell pointer', { far: versions.length > 3 }]} style:grid-column={versions.length}>
    {#key metadata}
      <div class={{ moved: written.has(metadata) }}>
        <Piece
          kind={POINTER}
          name={overview.table.name}
          turn={4}
          wire={wiring.node('pointer', [{ from: 'pointer', to: metadata, look: 'added' }])}
          onclick={() => inspection.openView('Overview')}
        />
      </div>
    {/key}
  </div>
{/snippet}

{#snippet versionCells()}
  {#each versions as file (file.path)}
    <div class="cell">
      <Piece
        kind={FILE_KINDS.metadata}
        name="v{/\d+/.exec(fileName(file.path))?.[0].replace(/^0+(?=\d)/, '') ?? ''}"
        isNew={written.has(file.path)}
        aside={file.path !== metadata}
        turn={3}
        wire={wiring.node(file.path)}
        onclick={() => inspection.openFile(file)}
      />
    </div>
  {/each}
{/snippet}

{#snippet snapshotCells()}
  {#each snapshots as { node }, index (node.snapshotId)}
    {const isShown = $derived(node === shown?.node)}
    {const forks = $derived(node.parent && node.parent.index !== index - 1 && snapshots[node.parent.index].node.label)}
    <div class="cell">
      <Piece
        kind={SNAPSHOT}
        name={node.label}
        refs={node.refs}
        details={[`${node.operation} ${forks ? `on ${forks}` : `· ${String(node.snapshotId).slice(0, 4)}…`}`]}
        isNew={written.has(node.manifestList?.path)}
        aside={!isShown}
        turn={3}
        wire={wiring.node(node.label, [{ from: metadata, to: node.label, look: lookOf(isShown) }])}
        onclick={() => inspection.select(node.snapshotId)}
      />
    </div>
  {/each}
{/snippet}

{#snippet listCells()}
  {#each snapshots as { node, manifests: listed } (node.snapshotId)}
    {const { manifestList: file, label } = $derived(node)}
    {const isShown = $derived(node === shown?.node)}
    {const drawn = $derived(isShown || written.has(file?.path) || snapshots.length <= FEW ? listed : [])}
    <div class="cell">
      {#if file}
        <Piece
          kind={FILE_KINDS['manifest-list']}
          name="of {label}"
          isNew={written.has(file.path)}
          aside={!isShown}
          turn={2}
          wire={wiring.node(file.path, [
            { from: label, to: file.path, look: lookOf(isShown) },
            ...drawn.map((to) => ({ from: file.path, to, look: lookOf(isShown, to) })),
          ])}
          onclick={() => inspection.openFile(file)}
        />
      {/if}
    </div>
  {/each}
{/snippet}

{#snippet manifestCells()}
  {#each manifests as { node: { file, counts }, name, files: listed } (file.path)}
    {const isUsed = $derived(usedManifests.has(file.path))}
    <div class="cell">
      <Piece
        kind={FILE_KINDS.manifest}
        name={name ?? `−${counts?.deleted ?? 0}`}
        note={name ? plural(listed.length, 'file') : 'only records the files that were removed'}
        isNew={written.has(file.path)}
        aside={!isUsed}
        verdict={verdicts?.get(file.path)}
        turn={1}
        wire={wiring.node(
          file.path,
          listed.map((to) => ({ from: file.path, to, look: lookOf(isUsed, to) })),
        )}
        onclick={() => inspection.openFile(file)}
      />
    </div>
  {/each}
{/snippet}

{#snippet fileCells()}
  {#each files as node (fileId(node.file))}
    {const id = $derived(fileId(node.file))}
    {const verdict = $derived(verdicts?.get(id))}
    {const applies = $derived(links.filter(({ deleteFile }) => fileId(deleteFile) === id && usedFiles.has(id)))}
    <div class="cell">
      <Piece
        kind={FILE_KINDS[shownKind(node.file)]}
        name={node.name}
        details={detailsOf(node)}
        isNew={written.has(node.file.path)}
        aside={!usedFiles.has(id)}
        {verdict}
        turn={0}
        wire={wiring.node(
          id,
          applies.map(({ dataFile }) => ({ from: id, to: dataFile.path, look: 'applies', route: 'under' })),
        )}
        onclick={() => inspection.openFile(node.file)}
      />
    </div>
  {/each}
{/snippet}

<div class={['picture', { linked: links.length > 0 }]} {@attach wiring.canvas}>
  <Edges {wires} />
  {@render layer(
    'catalog',
    'Catalog',
    versions.map(() => 4.25),
    pointer,
  )}
  {@render layer(
    'metadata',
    'Metadata files',
    versions.map(() => 4.25),
    versionCells,
  )}
  {@render layer(
    'snapshots',
    'Snapshots',
    snapshots.map(() => WIDE),
    snapshotCells,
  )}
  {@render layer(
    'lists',
    'Manifest lists',
    snapshots.map(() => WIDE),
    listCells,
  )}
  {@render layer(
    'manifests',
    'Manifests',
    manifests.map(({ name }) => (name ? WIDE : 2.5)),
    manifestCells,
  )}
  {@render layer(
    'data',
    'Data files',
    files.map(() => WIDE),
    fileCells,
  )}
</div>

<style>
  .picture {
    position: relative;
    isolation: isolate;
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    font-size: 0.875rem;
  }

  .layer {
    display: grid;
    flex: 1 0 auto;
    grid-template-columns: 7rem minmax(0, 1fr);
    align-items: center;
    max-height: 6rem;
    padding: 0.625rem 0.875rem;
  }

  /* The three layers: the catalog, the metadata and the data. */
  .metadata,
  .data {
    border-top: 1px solid var(--line);
  }

  /* Room for the arrows from delete files. */
  .linked .data {
    padding-bottom: 1.75rem;
  }

  .title {
    color: var(--ink-soft);
  }

  .lit {
    background: color-mix(in srgb, var(--amber) 13%, transparent);
    box-shadow: inset 4px 0 var(--amber);
  }

  .lit .title {
    color: var(--ink);
    font-weight: 700;
  }

  .cells {
    display: grid;
    align-items: start;
    gap: min(0.5rem, 1.25%);
  }

  .cell {
    position: relative;
    container-type: inline-size;
  }

  .pointer {
    display: flex;
    justify-content: center;
    container-type: normal;
  }

  .pointer div {
    flex: none;
    max-width: 8rem;
  }

  .moved {
    animation: slide 0.4s 0.75s backwards;
  }

  .none {
    font-style: italic;
  }

  @keyframes slide {
    from {
      translate: -4.75rem;
    }
  }

  @media (max-width: 560px) {
    .far {
      justify-content: end;
    }

    .layer {
      grid-template-columns: 4.25rem minmax(0, 1fr);
      padding-inline: 0.5rem;
      font-size: var(--text-small);
    }
  }
</style>
