<script lang="ts">
  import Layers from '@lucide/svelte/icons/layers';
  import Search from '@lucide/svelte/icons/search';
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import { untrack } from 'svelte';
  import type { PartitionGroup } from '../../inspect/api/graph';
  import type { Overview } from '../../inspect/api/history';
  import { plural } from '../../spec/amounts';
  import { shortFileName } from '../inspect/file-kinds';
  import FileLink from '../inspect/FileLink.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import PartitionPicker from './PartitionPicker.svelte';
  import RowTable from './RowTable.svelte';

  const LIMIT = 50;

  const { bench, overview }: { bench: Workbench; overview: Overview } = $props();
  const { session, inspection } = untrack(() => bench);
  let typed = $state('');
  let where = $state('');
  let includeDeleted = $state(false);
  let partition = $state.raw<PartitionGroup>();
  let picking = $state(false);

  const found = new Load(session, (runId) => {
    const search = { where: where || undefined, partition: partition?.key, includeDeleted, limit: LIMIT };
    return session.inspect.findRows(overview.table, { ...search, snapshotId: inspection.picked }, runId);
  });

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    where = typed.trim();
  }

  function pick(group: PartitionGroup | undefined): void {
    partition = group;
    picking = false;
  }
</script>

<form {onsubmit}>
  <label class="where">
    <span class="caption">Where</span>
    <input bind:value={typed} placeholder="A SQL condition, such as id = 7" spellcheck="false" autocomplete="off" />
  </label>
  <button class="button primary"><Search />Find rows</button>
  {#if inspection.snapshotId !== undefined}
    <button type="button" class="button partition" aria-haspopup="dialog" onclick={() => (picking = true)}>
      <Layers /><span class="clip">{partition ? partition.label || 'Unpartitioned' : 'All partitions'}</span>
    </button>
  {/if}
  <label><input type="checkbox" bind:checked={includeDeleted} />Deleted rows too</label>
</form>
<Loaded load={found} doing="Searching">
  {#snippet children({ columns, rows, more, sql })}
    <RowTable label="Rows found" {columns} {rows} heading="File and position" isDeleted={(row) => row.deleted}>
      {#snippet place({ file, position, deleted })}
        <FileLink {bench} {file} {position} text="{shortFileName(file.path).replace(/\.\w+$/, '')} #{position}" />
        {#if deleted}<span class="deleted">deleted</span>{/if}
      {/snippet}
    </RowTable>
    <div class="foot">
      <p role="status">
        <strong>{more ? 'The first ' : ''}{plural(rows.length, 'row')}</strong>
        {#if rows.length > 0}<span class="soft">· Open a row's file to see why it is there.</span>{/if}
      </p>
      <button class="button quiet push" title={sql} onclick={() => bench.runSql(sql, 'Rows found')}>
        <SquareTerminal />Open as SQL
      </button>
    </div>
  {/snippet}
</Loaded>
{#if picking && inspection.snapshotId !== undefined}
  <PartitionPicker
    {session}
    scope={{ table: overview.table, snapshotId: inspection.snapshotId }}
    onpick={pick}
    onclose={() => (picking = false)}
  />
{/if}

<style>
  form,
  label,
  .foot {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }

  form {
    flex-wrap: wrap;
  }

  .where {
    flex: 1 1 16rem;
  }

  .where input {
    height: 1.875rem;
    font: var(--text-small) var(--mono);
  }

  .partition {
    max-width: 16rem;
  }

  .deleted {
    color: var(--bad);
    font-weight: 600;
  }

  .foot {
    margin-top: -0.375rem;
    font-size: var(--text-small);
  }
</style>
