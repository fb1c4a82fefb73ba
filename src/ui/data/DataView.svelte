<script lang="ts">
  import Segments from '../common/Segments.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import ColumnBounds from './ColumnBounds.svelte';
  import RowSearch from './RowSearch.svelte';

  const { bench }: { bench: Workbench } = $props();
  const { overview } = $derived(bench.inspection);
  let chosen = $state<'Rows' | 'Column bounds'>('Rows');
</script>

<div>
  <Segments label="Part of the data" names={['Rows', 'Column bounds']} {chosen} onchoose={(name) => (chosen = name)} />
  {#if overview && chosen === 'Rows'}
    <RowSearch {bench} {overview} />
  {:else if overview}
    <ColumnBounds {bench} {overview} />
  {/if}
</div>

<style>
  div {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.625rem;
    min-height: 0;
    padding: 0.75rem 0.875rem 0.375rem;
  }
</style>
