<script lang="ts">
  import type { SchemaField } from '../../inspect/api/history';
  import ShowMore from '../inspect/ShowMore.svelte';

  const { fields }: { fields: SchemaField[] } = $props();
  let limit = $state(100);
</script>

<table class="sheet">
  <thead><tr><th class="number">Field id</th><th>Name</th><th>Type</th></tr></thead>
  <tbody>
    {#each fields.slice(0, limit) as { id, name, depth, type, required, identifier, doc }, index (index)}
      <tr>
        <td class="number soft id">{id}</td>
        <td style:padding-left="{0.625 + Math.min(depth, 6) * 0.75}rem">
          {name}
          {#if doc}<p class="soft">{doc}</p>{/if}
        </td>
        <td class="soft type">{type}{required ? ' · required' : ''}{identifier ? ' · identifier' : ''}</td>
      </tr>
    {/each}
  </tbody>
</table>
<ShowMore bind:limit total={fields.length} noun="field" />

<style>
  .id {
    width: 4rem;
  }

  .type {
    min-width: 7rem;
  }
</style>
