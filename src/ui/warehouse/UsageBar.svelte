<script lang="ts">
  import type { Backend, WarehouseUsage } from '../../inspect/api/warehouse';
  import { formatBytes } from '../../spec/amounts';
  import { tableBytes } from './usage';

  const {
    usage,
    estimate,
    backend,
  }: { usage: WarehouseUsage; estimate?: { usage?: number; quota?: number }; backend?: Backend } = $props();
  const PLACES = { opfs: "this site's private files", indexeddb: 'IndexedDB', memory: "this tab's memory" };

  const tables = $derived(tableBytes(usage));
  const known = $derived(tables + usage.droppedBytes + usage.cacheBytes);
  const total = $derived(Math.max(known, estimate?.usage ?? 0));
  const parts = $derived(
    [
      { name: 'Tables', bytes: tables, colour: 'var(--accent)' },
      { name: 'Dropped', bytes: usage.droppedBytes, colour: 'var(--amber)' },
      { name: 'Cache', bytes: usage.cacheBytes, colour: 'var(--violet)' },
      { name: 'Offline copy, reserve and the rest', bytes: total - known, colour: 'var(--ice-shaded)' },
    ].filter(({ bytes }) => bytes > 0),
  );
</script>

<section aria-label="Usage">
  <p class="headline">
    <strong>{formatBytes(total)}</strong>
    <span class="soft">in {PLACES[backend ?? 'opfs']}</span>
    {#if estimate?.quota}
      <span class="soft push">The browser reports a limit of {formatBytes(estimate.quota)}</span>
    {/if}
  </p>
  <div class="bar">
    {#each parts as { name, bytes, colour } (name)}<span style:flex-grow={bytes} style:background={colour}
      ></span>{/each}
  </div>
  <ul>
    {#each parts as { name, bytes, colour } (name)}
      <li><i style:background={colour}></i>{name} <span class="soft">{formatBytes(bytes)}</span></li>
    {/each}
  </ul>
</section>

<style>
  section {
    display: grid;
    gap: 0.5rem;
  }

  .headline,
  ul {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0.125rem 0.5rem;
  }

  strong {
    font-size: 1.625rem;
    font-weight: 650;
    letter-spacing: -0.025em;
  }

  .bar {
    display: flex;
    gap: 2px;
    height: 0.625rem;
    overflow: hidden;
    border-radius: 1rem;
  }

  .bar > span {
    min-width: 3px;
  }

  ul {
    column-gap: 1rem;
    font-size: var(--text-small);
  }

  i {
    display: inline-block;
    width: 0.5rem;
    height: 0.5rem;
    margin-right: 0.375rem;
    border-radius: 50%;
  }
</style>
