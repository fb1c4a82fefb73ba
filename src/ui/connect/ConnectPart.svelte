<script lang="ts">
  import TableForm from '../open/TableForm.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import CatalogForm from './CatalogForm.svelte';
  import Choice from './Choice.svelte';

  const { bench, onclose }: { bench: Workbench; onclose: () => void } = $props();
  const NOTES = {
    'REST catalog': 'Also for Hive Metastore and JDBC.',
    Warehouse: "A folder in Hadoop's layout.",
    'One table': 'With keys for its store.',
  };
  type Kind = keyof typeof NOTES;
  let kind = $state<Kind>('REST catalog');
</script>

<Choice
  label="To"
  names={Object.keys(NOTES) as Kind[]}
  chosen={kind}
  note={NOTES[kind]}
  onchoose={(each) => (kind = each)}
/>
{#key kind}
  {#if kind === 'One table'}
    <TableForm {bench} request={{ url: '' }} withKeys {onclose} />
  {:else}
    <CatalogForm {bench} type={kind === 'Warehouse' ? 'hadoop' : 'rest'} {onclose} />
  {/if}
{/key}
