<script lang="ts">
  import type { Storage } from '../../inspect/api/analysis';
  import { bytesOf } from '../../inspect/storage-use';
  import { quoteParts } from '../../spec/quote';
  import Bar from '../charts/Bar.svelte';
  import { formatBytes, formatCount } from '../../spec/amounts';
  import Card from '../report/Card.svelte';
  import RefChip from '../table/RefChip.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, refs }: { bench: Workbench; refs: Storage['refs'] } = $props();
  const { inspection } = $derived(bench);
  const LISTED = 50;
  const note = $derived(
    refs.length === 0
      ? 'There is no branch or tag but main.'
      : 'No other ref lists these files. Dropping the ref lets expiry free them.',
  );

  function writeDrop({ name, type }: Storage['refs'][number]): void {
    const sql = `ALTER TABLE ${inspection.overview?.sqlName} DROP ${type.toUpperCase()} ${quoteParts([name])};`;
    bench.showSql(sql, `Drop ${name}`);
  }
</script>

<Card title="What each ref pins" {note}>
  {#if refs.length > 0}
    <table aria-label="Bytes by ref">
      <thead><tr><th>Ref</th><th class="figure-cell">Files</th><th colspan="3">Size</th></tr></thead>
      <tbody>
        {#each refs.slice(0, LISTED) as ref (ref.name)}
          <tr>
            <th scope="row" class="name-cell"><RefChip name={ref.name} type={ref.type} /></th>
            <td class="figure-cell">{formatCount(ref.only.files)}</td>
            <td class="figure-cell">{formatBytes(bytesOf(ref.only))}</td>
            <td><Bar value={bytesOf(ref.only)} of={bytesOf(refs[0].only)} color="var(--amber)" /></td>
            <td class="figure-cell">
              {#if inspection.overview?.current}
                <button class="button quiet" onclick={() => inspection.compare(ref.name, 'main')}>
                  Compare with main
                </button>
              {/if}
              <button class="button quiet" title="Puts the statement in the editor" onclick={() => writeDrop(ref)}>
                Drop…
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if refs.length > LISTED}<p class="soft small">{formatCount(refs.length - LISTED)} more pin less.</p>{/if}
  {/if}
</Card>
