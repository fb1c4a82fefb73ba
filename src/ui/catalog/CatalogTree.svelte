<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Database from '@lucide/svelte/icons/database';
  import Eye from '@lucide/svelte/icons/eye';
  import Folder from '@lucide/svelte/icons/folder';
  import Hexagon from '@lucide/svelte/icons/hexagon';
  import Layers from '@lucide/svelte/icons/layers';
  import Lock from '@lucide/svelte/icons/lock';
  import Table from '@lucide/svelte/icons/table-2';
  import { SvelteMap } from 'svelte/reactivity';
  import type { TableEntry } from '../../session/api';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { stepIndex } from '../common/keys';
  import type { CatalogView } from './catalog.svelte';
  import { tableKey } from './names';
  import { treeRows, type TreeRow } from './tree';

  interface Props {
    catalog: CatalogView;
    selected: TableEntry | undefined;
    onpick: (table: TableEntry) => void;
  }

  const { catalog, selected, onpick }: Props = $props();
  const ICONS = {
    catalog: Database,
    namespace: Folder,
    table: Table,
    hive: Hexagon,
    view: Eye,
    partition: Layers,
    column: null,
    note: null,
  };
  const toggled = new SvelteMap<string, boolean>();
  let focusedKey = $state<string>();

  const selectedKey = $derived(selected && tableKey(selected));
  const rows = $derived(
    treeRows(catalog.scope, {
      expanded: (key) => toggled.get(key),
      description: (table) => catalog.description(table),
    }),
  );
  const tabStop = $derived(rows.find((row) => row.key === (focusedKey ?? selectedKey)) ?? rows[0]);

  $effect(() => {
    for (const { table, expanded } of rows) if (table && expanded) void catalog.describe(table);
  });

  function toggle(row: TreeRow): void {
    if (row.expanded !== undefined) toggled.set(row.key, !row.expanded);
  }

  function activate(row: TreeRow): void {
    if (row.table) onpick(row.table);
    else toggle(row);
  }

  function onclick(event: MouseEvent, row: TreeRow): void {
    if ((event.target as Element).closest('.twist')) toggle(row);
    else activate(row);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }, row: TreeRow, index: number): void {
    const { key, currentTarget } = event;
    let next = stepIndex(key, index, rows.length, 'y');
    if (key === 'Enter' || key === ' ') activate(row);
    else if (key === (row.expanded ? 'ArrowLeft' : 'ArrowRight')) toggle(row);
    else if (key === 'ArrowRight') next = index + 1;
    else if (key === 'ArrowLeft') next = rows.findLastIndex((other, at) => at < index && other.level < row.level);
    else if (next === undefined) return;
    event.preventDefault();
    if (next !== undefined) (currentTarget.parentElement?.children[next] as HTMLElement | undefined)?.focus();
  }
</script>

<nav class="panel" aria-labelledby="catalog-title">
  <div class="panel-bar"><h2 id="catalog-title" class="caption">Catalog</h2></div>
  <div class="body">
    {#if catalog.error}
      <ErrorNotice error={catalog.error}>
        <button class="button push" onclick={() => catalog.refresh()}>Retry</button>
      </ErrorNotice>
    {:else if !catalog.loaded}
      <p class="loading soft">Loading…</p>
    {:else}
      <ul role="tree" aria-labelledby="catalog-title">
        {#each rows as row, index (row.key)}
          {const Icon = $derived(ICONS[row.kind])}
          <li
            class={row.kind}
            role="treeitem"
            tabindex={row === tabStop ? 0 : -1}
            title={row.title}
            aria-level={row.level}
            aria-expanded={row.expanded}
            aria-selected={row.key === selectedKey}
            style:--level={row.level}
            onclick={(event) => onclick(event, row)}
            onkeydown={(event) => onkeydown(event, row, index)}
            onfocus={() => (focusedKey = row.key)}
          >
            <span class="twist">
              {#if row.expanded !== undefined}<ChevronRight />{/if}
            </span>
            {#if Icon}<Icon />{/if}
            {#if row.kind === 'partition'}<span class="visually-hidden">Partitioned by</span>{/if}
            <span class="label clip">{row.label}</span>
            {#if row.detail}<span class="detail clip">{row.detail}</span>{/if}
            {#if row.table?.kind}<span class="detail">{row.table.kind === 'hive' ? 'Hive' : 'view'}</span>{/if}
            {#if row.table?.source}
              <span class="detail" title="Read-only"><Lock /><span class="visually-hidden">read-only</span></span>
            {/if}
          </li>
        {/each}
      </ul>
    {/if}
  </div>
</nav>

<style>
  nav {
    flex: 1;
  }

  .body {
    padding: 0 0.375rem 0.375rem;
    overflow-y: auto;
  }

  .loading {
    padding: 0 0.5rem;
  }

  li {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.375rem;
    height: 1.75rem;
    padding: 0 0.5rem 0 calc((var(--level) - 1) * 0.75rem);
    border-radius: var(--radius-small);
    cursor: default;
    user-select: none;
  }

  li[aria-expanded] {
    cursor: pointer;
  }

  li:hover {
    background: var(--hover);
  }

  li[aria-selected='true'] {
    background: var(--selected);
    font-weight: 600;
  }

  li > :global(.lucide) {
    color: var(--ink-soft);
  }

  .table > :global(.lucide) {
    color: var(--accent);
  }

  .hive > :global(.lucide) {
    color: var(--amber);
  }

  .view > :global(.lucide) {
    color: var(--violet);
  }

  .catalog {
    font-weight: 600;
  }

  .column,
  .partition,
  .note {
    height: 1.5rem;
    font-size: var(--text-small);
  }

  .note {
    color: var(--ink-soft);
    font-style: italic;
  }

  .twist {
    display: grid;
    flex: 0 0 1.25rem;
    height: 100%;
    margin-right: -0.3125rem;
    place-items: center;
    color: var(--ink-soft);
    font-size: 0.6875rem;
    transition: rotate 0.12s;
  }

  [aria-expanded='true'] > .twist {
    rotate: 90deg;
  }

  .detail {
    flex-shrink: 20;
    margin-left: auto;
    color: var(--ink-soft);
    font-size: 0.6875rem;
    font-weight: 400;
  }

  .detail :global(.lucide) {
    display: block;
  }

  @media (pointer: coarse) {
    li {
      height: 2.25rem;
    }
  }
</style>
