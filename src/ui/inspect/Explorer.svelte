<script lang="ts">
  import type { Component } from 'svelte';
  import { tableKey } from '../catalog/names';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { stepIndex } from '../common/keys';
  import Lazy from '../common/Lazy.svelte';
  import NewerVersion from '../open/NewerVersion.svelte';
  import { selectedSnapshot } from '../snapshots/selected.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { VIEW_NAMES, type ViewName } from './inspection.svelte';

  const { bench }: { bench: Workbench } = $props();
  const { selected, inspection } = $derived(bench);
  const { view = 'Overview', overview, error, picked } = $derived(inspection);
  const snapshot = selectedSnapshot(() => bench);
  const id = $props.id();

  const VIEWS: Record<ViewName, () => Promise<{ default: Component<{ bench: Workbench }> }>> = {
    Overview: () => import('../overview/OverviewView.svelte'),
    Layers: () => import('../layers/LayerGraph.svelte'),
    History: () => import('../snapshots/HistoryView.svelte'),
    Data: () => import('../data/DataView.svelte'),
    Diff: () => import('../diff/DiffView.svelte'),
    Health: () => import('../health/HealthView.svelte'),
    Storage: () => import('../storage/StorageView.svelte'),
  };

  // The arrows only move the focus, since opening a view may read many files.
  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }, index: number): void {
    const next = stepIndex(event.key, index, VIEW_NAMES.length, 'x');
    if (next === undefined) return;
    event.preventDefault();
    (event.currentTarget.parentElement?.children[next] as HTMLElement).focus();
  }
</script>

<section class="panel" aria-label="Inspector">
  <div class="bar">
    {#if selected}
      <h2 class="clip"><span class="soft">{selected.namespace.join('.')}.</span>{selected.name}</h2>
    {/if}
    <div role="tablist" aria-label="Views">
      {#each VIEW_NAMES as name, index (name)}
        <button
          role="tab"
          id="{id}-{name}"
          aria-selected={name === view}
          tabindex={name === view ? 0 : -1}
          onclick={() => inspection.openView(name)}
          onkeydown={(event) => onkeydown(event, index)}
        >
          {name}
        </button>
      {/each}
    </div>
    {#if picked !== undefined && snapshot.value}
      <span class="chip past push">At {snapshot.value.label}</span>
      <button class="button quiet" onclick={() => inspection.select(undefined)}>Back to current</button>
    {/if}
  </div>
  <NewerVersion {bench} />
  {#key `${view} ${selected && tableKey(selected)}`}
    <div class="view" role="tabpanel" aria-labelledby="{id}-{view}" tabindex="0">
      {#if error}
        <div class="note"><ErrorNotice {error} /></div>
      {:else if overview}
        <Lazy load={VIEWS[view]} props={{ bench }} />
      {:else if !selected}
        <p class="note soft">Pick a table in the catalog to see inside it.</p>
      {/if}
    </div>
  {/key}
</section>

<style>
  section {
    flex: 1;
  }

  .bar {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.25rem;
    padding: 0 0.375rem 0 0.875rem;
    border-bottom: 1px solid var(--line);
  }

  h2 {
    max-width: 16rem;
    margin-right: 0.875rem;
    font-size: 0.9375rem;
    font-weight: 680;
    letter-spacing: -0.01em;
  }

  h2 span {
    font-weight: 450;
  }

  [role='tablist'] {
    display: flex;
    flex-wrap: wrap;
  }

  [role='tab'] {
    height: var(--bar);
    padding: 0 0.75rem;
    color: var(--ink-soft);
    font-weight: 500;
  }

  [role='tab']:hover,
  [aria-selected='true'] {
    color: var(--ink);
  }

  [aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
  }

  .past {
    background: var(--warm-soft);
    color: var(--warm);
  }

  .view {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: auto;
  }

  .note {
    padding: 1rem;
  }
</style>
