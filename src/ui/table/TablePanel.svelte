<script lang="ts">
  import Layers from '@lucide/svelte/icons/layers';
  import type { TableEntry } from '../../session/api';
  import type { CatalogView } from '../catalog/catalog.svelte';
  import { tableKey } from '../catalog/names';
  import Berg from '../common/Berg.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { plural } from '../common/format';
  import type { TableMention } from '../common/sql-tokens';
  import { typeText } from '../common/type-text';
  import RefChip from './RefChip.svelte';
  import Section from './Section.svelte';
  import { snapshotOf } from './snapshots';
  import TableHero from './TableHero.svelte';
  import Timeline from './Timeline.svelte';

  interface Props {
    catalog: CatalogView;
    table: TableEntry | undefined;
    asOf: TableMention['asOf'];
    /** `version` is a snapshot id or the name of a ref. */
    ontravel: (table: TableEntry, version: bigint | string) => void;
  }

  const { catalog, table, asOf, ontravel }: Props = $props();
  const { summary, error } = $derived((table && catalog.description(table)) ?? {});
  // Only the engine knows which snapshot a time resolves to, so none is marked then.
  const shown = $derived(summary && asOf?.by !== 'time' ? snapshotOf(summary, asOf?.value) : undefined);
  const current = $derived(summary && snapshotOf(summary, undefined));

  $effect(() => {
    if (table) void catalog.describe(table);
  });
</script>

<aside class="panel" aria-label="Table">
  {#if table}
    <TableHero {table} {summary} snapshot={shown ?? current} />
    {#key tableKey(table)}
      <div class="body">
        {#if error}
          <div class="error"><ErrorNotice {error} /></div>
        {:else if summary}
          <dl class="facts">
            <dt>Partitions</dt>
            <dd>
              {#each summary.partitionFields as field, index (index)}
                <span class="chip" title={field}><Layers /><span class="clip">{field}</span></span>
              {:else}
                <span class="soft">Not partitioned</span>
              {/each}
            </dd>
            {#if summary.refs.length > 0}
              <dt>Refs</dt>
              <dd>
                {#each summary.refs as { name, type } (name)}
                  <button title="Query this {type}" onclick={() => ontravel(table, name)}>
                    <RefChip {name} {type} />
                  </button>
                {/each}
              </dd>
            {/if}
            {#if table.source}
              <dt>Source</dt>
              <dd><span class="clip" title={table.source}>{table.source}</span></dd>
            {/if}
          </dl>
          <Section title="Snapshots" note={summary.snapshots.length > 0 ? 'Pick one to time travel' : undefined}>
            {#if summary.snapshots.length > 0}
              <Timeline {summary} {shown} onpick={(snapshotId) => ontravel(table, snapshotId)} />
            {:else}
              <p class="soft">None yet. The first write makes one.</p>
            {/if}
          </Section>
          <Section title="Schema" note={plural(summary.columns.length, 'column')}>
            <ul class="schema">
              {#each summary.columns as { id, name, type, required, doc } (id)}
                <li title={[`${name}: ${typeText(type)}`, `Field id ${id}`, doc].filter(Boolean).join('\n')}>
                  <span class="id">{id}</span>
                  <span class="clip">{name}</span>
                  <span class="type clip push">{typeText(type)}{required ? ' · required' : ''}</span>
                </li>
              {/each}
            </ul>
          </Section>
        {/if}
      </div>
    {/key}
  {:else}
    <div class="none soft">
      <div><Berg /></div>
      {#if catalog.loaded}<p>Pick a table in the catalog to see what lies under its surface.</p>{/if}
    </div>
  {/if}
</aside>

<style>
  aside {
    flex: 1;
  }

  .body {
    overflow-y: auto;
  }

  .error {
    padding: 0.75rem;
  }

  .facts {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.125rem 0.75rem;
    padding: 0.5rem 0.875rem;
    border-bottom: 1px solid var(--line-soft);
    font-size: var(--text-small);
  }

  dt {
    color: var(--ink-soft);
    line-height: 1.5rem;
  }

  dd {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.25rem;
  }

  dd > .chip {
    margin: 0.1875rem 0;
  }

  dd button {
    display: flex;
    align-items: center;
    max-width: 100%;
    height: 1.5rem;
    border-radius: 1rem;
  }

  .schema li {
    display: flex;
    align-items: baseline;
    gap: 0.5rem;
    font-size: var(--text-small);
    line-height: 1.4375rem;
  }

  .id,
  .type {
    color: var(--ink-soft);
    font-size: 0.6875rem;
  }

  .id {
    flex: 0 0 0.875rem;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }

  .type {
    flex: 1 1 3rem;
    text-align: right;
  }

  .none {
    --ice-lit: light-dark(#e3f3fb, #e4f5fc);
    display: grid;
    justify-items: center;
    gap: 1rem;
    margin: auto;
    padding: 2rem;
    text-align: center;
  }

  .none div {
    width: 6rem;
  }
</style>
