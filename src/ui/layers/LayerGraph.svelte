<script lang="ts">
  import { untrack } from 'svelte';
  import type { ManifestPage } from '../../inspect/api/graph';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { Load, Paged } from '../inspect/load.svelte';
  import Pager from '../inspect/Pager.svelte';
  import SavePicture from '../share/SavePicture.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Edges from './Edges.svelte';
  import { keyedByPath } from './keys';
  import Legend from './Legend.svelte';
  import ManifestBranch from './ManifestBranch.svelte';
  import { caption, loadScene, markOf, type Scene } from './scene';
  import Spine from './Spine.svelte';
  import { Wiring, type Wire } from './wiring';

  const { bench, compact = false }: { bench: Workbench; compact?: boolean } = $props();
  const { session, inspection } = untrack(() => bench);
  let scroll = $state<HTMLElement>();
  let wires = $state.raw<Wire[]>([]);
  const wiring = new Wiring(
    () => (compact ? 'down' : 'right'),
    (drawn) => (wires = drawn),
  );

  const top = new Load(session, () => {
    const { overview, snapshotId, previousVersion } = inspection;
    return overview && loadScene(session.inspect, overview, snapshotId, previousVersion);
  });
  // Each page carries its scene, so that all the layers change in one step.
  const manifests = new Paged<Partial<ManifestPage> & Pick<ManifestPage, 'items' | 'total'> & { scene: Scene }>(
    session,
    untrack(() => (compact ? 7 : 10)),
    () => {
      const scene = top.value;
      if (!scene) return undefined;
      const { overview, snapshot } = scene;
      return async (range) => ({
        scene,
        ...(snapshot
          ? await session.inspect.manifests(overview.table, snapshot.snapshotId, range)
          : { items: [], total: 0 }),
      });
    },
  );
  const page = $derived(manifests.load.value);
  const scene = $derived(page?.scene ?? top.value);
  const listError = $derived(manifests.load.error ?? page?.error);
  const error = $derived(top.error ?? listError);
  const branches = $derived.by(() => {
    const keyed = keyedByPath(page?.items ?? []);
    // A manifest list has its newest first. Left to right, they are added at the end as snapshots are.
    return compact ? keyed.toSorted((a, b) => Number(a.item.sequenceNumber - b.item.sequenceNumber)) : keyed;
  });
</script>

<div class={['graph', { compact }]} role="group" aria-label="Layers of the table" aria-busy={manifests.load.loading}>
  <div bind:this={scroll} class="scroll">
    {#if scene}
      {const graph = $derived({ bench, scene, wiring, compact })}
      <div class="canvas" {@attach wiring.canvas}>
        <Edges {wires} />
        <Spine {graph} {listError} />
        {#if page && page.total > 0}
          <div class="lower">
            <p class="heads caption"><span>Manifests</span><span>Data and delete files</span></p>
            <ul aria-label="Manifests">
              {#each branches as { key, item } (key)}
                {const mark = $derived(markOf(scene, item.file.path, item.change))}
                {#if mark}<ManifestBranch {graph} manifest={item} {mark} />{/if}
              {/each}
            </ul>
          </div>
        {/if}
      </div>
    {/if}
    {#if error}<div class="error"><ErrorNotice {error} /></div>{/if}
  </div>
  <div class="foot">
    <div class="line">
      <p aria-live="polite">{scene && !error ? caption(scene, page?.counts) : ''}</p>
      <Pager paged={manifests} noun="manifests" />
      {#if scene && !compact}<SavePicture name="{scene.overview.table.name}-layers" target={() => scroll} />{/if}
    </div>
    <Legend />
  </div>
</div>

<style>
  .graph {
    --manifest-width: 12.75rem;
    --tile: 1.625rem;
    --file-gap: 1.5rem;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .scroll {
    flex: 1;
    overflow: auto;
  }

  .canvas {
    position: relative;
    display: flex;
    gap: 3rem;
    min-width: 56rem;
    max-width: 78rem;
    padding: 0.875rem 2rem 1rem 0.875rem;
  }

  .lower {
    flex: 1;
    min-width: 0;
  }

  .heads {
    display: grid;
    grid-template-columns: var(--manifest-width) 1fr;
    gap: var(--file-gap);
    margin-bottom: 0.5rem;
  }

  ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.625rem;
  }

  .error {
    padding: 0 0.875rem 0.875rem;
  }

  .foot {
    display: grid;
    gap: 0.25rem;
    padding: 0.4375rem 0.875rem;
    border-top: 1px solid var(--line-soft);
    background: var(--surface-soft);
    font-size: var(--text-small);
    overflow-wrap: anywhere;
  }

  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
  }

  .line p {
    flex-grow: 1;
  }

  .compact {
    min-height: 16rem;
  }

  .compact .canvas {
    flex-direction: column;
    gap: clamp(1.5rem, 8dvh - 2rem, 3rem);
    min-width: 15rem;
    padding: 0.125rem 0.875rem 1.5rem;
  }

  .compact .heads {
    display: none;
  }

  .compact ul {
    display: flex;
    justify-content: space-evenly;
    gap: 0.375rem;
  }

  @media (min-height: 820px) and (min-width: 1400px) {
    .compact {
      --tile: 1.875rem;
    }
  }
</style>
