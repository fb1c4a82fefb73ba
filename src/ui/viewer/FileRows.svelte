<script lang="ts">
  import { untrack } from 'svelte';
  import type { FileRef } from '../../inspect/api/common';
  import type { FileRowPage } from '../../inspect/api/files';
  import RowTable from '../data/RowTable.svelte';
  import FileLink from '../inspect/FileLink.svelte';
  import { Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  interface Props {
    bench: Workbench;
    file: FileRef;
    /** The row to open at. */
    start: number | undefined;
    /** The row whose story is told. */
    position: number | undefined;
  }

  let { bench, file, start = 0, position = $bindable() }: Props = $props();
  const { session } = untrack(() => bench);
  const hasStories = $derived('table' in file && file.kind === 'data');
  const rows = new Paged<FileRowPage>(
    session,
    50,
    () => (range) => session.inspect.fileRows(file, range),
    () => start,
  );
</script>

<Loaded load={rows.load}>
  {#snippet children({ columns, items, deletes })}
    <RowTable
      label="Rows of the file"
      {columns}
      rows={items}
      heading="Position"
      isDeleted={(row) => row.deletedBy.length > 0}
      isMarked={(row) => row.position === position}
    >
      {#snippet place(row)}
        {#if hasStories}
          <button aria-label="Why is row {row.position} here?" onclick={() => (position = row.position)}>
            {row.position}
          </button>
        {:else}
          <span class="soft">{row.position}</span>
        {/if}
        {#if row.deletedBy.length > 0}<FileLink
            {bench}
            file={deletes[row.deletedBy[0]].deleteFile}
            text="deleted"
          />{/if}
      {/snippet}
    </RowTable>
  {/snippet}
</Loaded>
<Pager paged={rows} noun="rows" />

<style>
  button {
    min-width: 1.75rem;
    height: 1.5rem;
    color: var(--accent);
    font-weight: 560;
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }
</style>
