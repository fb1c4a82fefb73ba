<script lang="ts">
  import type { WarehouseUsage } from '../../inspect/api/warehouse';
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import { quoteParts } from '../../spec/quote';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Confirm from './Confirm.svelte';
  import { dropping, expiring, REMOVING_DROPPED, type Remedy } from './usage';

  interface Props {
    bench: Workbench;
    usage: WarehouseUsage;
    onchange: (message: string | undefined) => void;
  }

  const { bench, usage, onchange }: Props = $props();
  const MOST_SHOWN = 100;
  const KINDS = { hive: 'Hive table', view: 'View' };
  let remedy = $state.raw<Remedy>();

  async function clearCache(): Promise<void> {
    await bench.session.inspect.clearCache();
    onchange('Cleared the cache.');
  }

  function ondone(message: string | undefined): void {
    remedy = undefined;
    onchange(message);
  }
</script>

{#snippet action(label: string, of: string, onclick: () => void)}
  <button class="button quiet" aria-label="{label} {of}" {onclick}>{label}</button>
{/snippet}

<div class="list">
  <table class="sheet" aria-label="What takes the room">
    <thead>
      <tr><th>Name</th><th>Holds</th><th class="number">Size</th><th class="number">Free space</th></tr>
    </thead>
    <tbody>
      {#if usage.droppedBytes > 0}
        <tr>
          <th scope="row">Dropped files</th>
          <td class="soft">What no table needs</td>
          <td class="number">{formatBytes(usage.droppedBytes)}</td>
          <td class="number">{@render action('Remove…', 'dropped files', () => (remedy = REMOVING_DROPPED))}</td>
        </tr>
      {/if}
      {#if usage.cacheBytes > 0}
        <tr>
          <th scope="row">Cache</th>
          <td class="soft">Copies of remote files</td>
          <td class="number">{formatBytes(usage.cacheBytes)}</td>
          <td class="number">{@render action('Clear', 'the cache', clearCache)}</td>
        </tr>
      {/if}
      {#each usage.entries.slice(0, MOST_SHOWN) as entry (quoteParts(entry.parts))}
        {const name = $derived(quoteParts(entry.parts))}
        <tr>
          <th scope="row">{name}</th>
          <td class="soft">{entry.kind === 'table' ? plural(entry.snapshots, 'snapshot') : KINDS[entry.kind]}</td>
          <td class="number">{formatBytes(entry.bytes)}</td>
          <td class="number">
            {#if entry.snapshots > 1}{@render action('Expire…', name, () => (remedy = expiring(entry)))}{/if}
            {@render action('Drop…', name, () => (remedy = dropping(entry)))}
          </td>
        </tr>
      {:else}
        <tr><td colspan="4" class="soft">There are no tables yet.</td></tr>
      {/each}
      {#if usage.entries.length > MOST_SHOWN}
        <tr><td colspan="4" class="soft">And {formatCount(usage.entries.length - MOST_SHOWN)} smaller ones.</td></tr>
      {/if}
    </tbody>
  </table>
</div>
{#if remedy}
  {#key remedy}<Confirm {bench} {remedy} {ondone} onback={() => (remedy = undefined)} />{/key}
{/if}

<style>
  .list {
    max-height: min(17rem, 34dvh);
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
  }

  .sheet tbody :is(th, td) {
    height: 1.875rem;
    padding-block: 0;
  }

  .sheet tbody th {
    font-weight: 550;
    overflow-wrap: anywhere;
  }

  .sheet tbody tr:last-child > * {
    border-bottom: 0;
  }

  .sheet td.number:last-child {
    padding-right: 0.125rem;
  }

  .button.quiet {
    height: 1.5rem;
    color: var(--accent);
  }
</style>
