<script lang="ts">
  import type { Storage } from '../../inspect/api/analysis';
  import type { Orphaned } from '../../inspect/api/sources';
  import { bytesOf } from '../../inspect/storage-use';
  import { formatBytes, formatCount } from '../../spec/amounts';
  import { sumOf } from '../../spec/collections';
  import type { Load } from '../inspect/load.svelte';
  import Card from '../report/Card.svelte';

  const { storage, orphans }: { storage: Storage; orphans: Load<Orphaned> } = $props();
  const orphaned = $derived(orphans.loading ? undefined : orphans.value);
  const HOLDERS = [
    { key: 'live', name: 'Live', why: 'The current snapshot lists it.' },
    { key: 'pinned', name: 'Pinned by refs', why: 'Only another branch or a tag lists it.' },
    { key: 'history', name: 'History only', why: 'Expiring old snapshots frees it.' },
  ] as const;
  const total = $derived(sumOf(HOLDERS, ({ key }) => bytesOf(storage[key])));
  const live = $derived(total > 0 ? `, of which ${Math.round((100 * bytesOf(storage.live)) / total)}% is live` : '');
</script>

<Card title="What holds the bytes" note="{formatBytes(total)}{live}">
  {#if total > 0}
    <div class="stack" aria-hidden="true">
      {#each HOLDERS.filter(({ key }) => bytesOf(storage[key]) > 0) as { key } (key)}
        <span class={key} style:flex-grow={bytesOf(storage[key]) / total}></span>
      {/each}
    </div>
  {/if}
  <table aria-label="Bytes by what holds them">
    <thead>
      <tr>
        <th>Held as</th>
        {#each ['Files', 'Data', 'Deletes', 'Manifests', 'Total'] as name (name)}<th class="figure-cell">
            {name}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each HOLDERS as { key, name, why } (key)}
        {const use = $derived(storage[key])}
        <tr>
          <th scope="row"><span class="swatch {key}"></span><strong>{name}</strong> <span class="soft">{why}</span></th>
          <td class="figure-cell">{formatCount(use.files)}</td>
          <td class="figure-cell">{formatBytes(use.dataBytes)}</td>
          <td class="figure-cell">{formatBytes(use.deleteBytes)}</td>
          <td class="figure-cell">{formatBytes(use.manifestBytes)}</td>
          <td class="figure-cell"><strong>{formatBytes(bytesOf(use))}</strong></td>
        </tr>
      {/each}
      <tr>
        <th scope="row">
          <span class="swatch"></span><strong>Orphaned</strong>
          <span class="soft">
            {orphaned ? 'In its folder, and nothing lists it.' : 'Only a listing of the folder can tell.'}
          </span>
        </th>
        {#if orphaned}
          <td class="figure-cell">{formatCount(orphaned.files)}</td>
          <td class="figure-cell" colspan="4"><strong>{formatBytes(orphaned.bytes)}</strong></td>
        {:else}
          <td class="figure-cell" colspan="5">{orphans.loading ? 'Listing…' : 'Unknown'}</td>
        {/if}
      </tr>
    </tbody>
  </table>
  <p class="soft small">
    Sizes are those on record, which leaves out metadata files and manifest lists.
    {#if orphans.error}Orphans are unknown: {orphans.error.message}{:else if orphaned?.recentFiles}{formatCount(
        orphaned.recentFiles,
      )} of the orphans changed in the last three days, so a write that is under way may own them.{/if}
  </p>
</Card>

<style>
  .stack {
    display: flex;
    gap: 2px;
    height: 1.75rem;
    overflow: hidden;
    border-radius: var(--radius-small);
  }

  .stack span {
    min-width: 4px;
  }

  .swatch {
    display: inline-block;
    width: 0.875rem;
    height: 0.875rem;
    margin: 0 0.4375rem -0.1875rem 0;
    border: 1px dashed var(--line-strong);
    border-radius: 0.1875rem;
  }

  .swatch:is(.live, .pinned, .history) {
    border: 0;
  }

  .live {
    background: var(--accent);
  }

  .pinned {
    background: repeating-linear-gradient(135deg, var(--amber) 0 5px, var(--warm-soft) 0 6.5px);
  }

  .history {
    background: radial-gradient(var(--ink-soft) 1px, var(--line) 1.5px) 0 0 / 5px 5px;
  }

  th strong {
    margin-right: 0.25rem;
  }

  strong {
    font-weight: 600;
  }
</style>
