<script lang="ts">
  import type { ChangeType, DiffRef } from '../../inspect/api/analysis';
  import { formatCount, plural } from '../../spec/amounts';
  import { isNumeric } from '../common/type-text';
  import { cellText } from '../grid/cell-text';
  import FileLink from '../inspect/FileLink.svelte';
  import { Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';
  import Card from '../report/Card.svelte';
  import Mark, { type Look } from '../report/Mark.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, diff }: { bench: Workbench; diff: DiffRef } = $props();
  const MARKS: Record<ChangeType, { look: Look; text: string }> = {
    INSERT: { look: 'added', text: 'Inserted' },
    DELETE: { look: 'dropped', text: 'Deleted' },
    UPDATE_BEFORE: { look: 'changed', text: 'Before' },
    UPDATE_AFTER: { look: 'changed', text: 'After' },
  };

  // svelte-ignore state_referenced_locally
  const paged = new Paged(bench.session, 10, () => (range, id) => bench.session.inspect.diffRows(diff, range, id));
  const note = $derived.by(() => {
    if (!paged.load.value) return undefined;
    const { counts, filesRead, total } = paged.load.value;
    const changes = (['inserted', 'deleted', 'updated'] as const)
      .filter((kind) => counts[kind] > 0)
      .map((kind) => `${formatCount(counts[kind])} ${kind}`);
    return `${total === 0 ? 'No row changed' : changes.join(', ')} · ${plural(filesRead, 'data file')} read`;
  });
</script>

<Card title="Rows" {note}>
  {#snippet controls()}<Pager {paged} noun="rows" />{/snippet}
  <Loaded load={paged.load} doing="Comparing rows">
    {#snippet children({ columns, items })}
      {#if items.length > 0}
        <div class="wide">
          <table aria-label="Changed rows">
            <thead>
              <tr>
                <th>Change</th>
                <th>Where</th>
                {#each columns as { name, type }, index (index)}<th class={{ right: isNumeric(type) }}>
                    {name}
                  </th>{/each}
              </tr>
            </thead>
            <tbody>
              {#each items as row (row)}
                {const { change, values, changedColumns, file, position } = $derived(row)}
                <tr class={{ paired: change === 'UPDATE_AFTER' }}>
                  <td class="narrow"><Mark {...MARKS[change]} /></td>
                  <td class="narrow"><FileLink {bench} {file} {position} text="Position {position}" /></td>
                  {#each columns as { type }, index (index)}
                    {const text = $derived(cellText(values[index], type, { limit: 80 }))}
                    <td class={{ right: isNumeric(type), soft: values[index] === null }}>
                      {#if !changedColumns?.includes(index)}{text}
                      {:else if change === 'UPDATE_BEFORE'}<del>{text}</del>
                      {:else}<ins>{text}</ins>{/if}
                    </td>
                  {/each}
                </tr>
              {/each}
            </tbody>
          </table>
        </div>
      {/if}
    {/snippet}
  </Loaded>
</Card>

<style>
  .wide {
    position: relative;
    overflow-x: auto;
    white-space: nowrap;
  }

  .wide td {
    padding-block: 0.0625rem;
  }

  .narrow {
    width: 0;
  }

  .narrow :global(button) {
    max-width: none;
  }

  .right {
    text-align: right;
  }

  tr.paired {
    border-top: 0;
  }

  del {
    background: var(--bad-soft);
    color: var(--bad);
  }

  ins {
    background: var(--good-soft);
    color: var(--good);
    font-weight: 600;
  }
</style>
