<script lang="ts">
  import type { Health } from '../../inspect/api/analysis';
  import type { PartitionGroup } from '../../inspect/api/graph';
  import Bar from '../charts/Bar.svelte';
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import { formatShortCount } from '../common/format';
  import Card from '../report/Card.svelte';
  import Mark from '../report/Mark.svelte';

  const { partitions }: { partitions: Health['partitions'] } = $props();
  const { count, skew, largest, specs } = $derived(partitions);
  const FEW = 5;
  let all = $state(false);
  const shown: PartitionGroup[] = $derived(all ? largest : largest.slice(0, FEW));
  const note = $derived(
    plural(count, 'partition') + (count > 1 ? `, the largest ${skew.toFixed(1)} times the median` : ''),
  );
</script>

<Card title="Partition skew" {note}>
  <table aria-label="Largest partitions">
    <thead>
      <tr>
        <th>Partition</th>
        <th class="figure-cell">Files</th>
        <th class="figure-cell">Rows</th>
        <th colspan="2">Size</th>
      </tr>
    </thead>
    <tbody>
      {#each shown as { key, label, data } (key)}
        <tr>
          <th scope="row" class="label">{label || 'Unpartitioned'}</th>
          <td class="figure-cell">{formatCount(data.files)}</td>
          <td class="figure-cell">{formatShortCount(data.records)}</td>
          <td class="figure-cell">{formatBytes(data.bytes)}</td>
          <td class="share"><Bar value={data.bytes} of={largest[0].data.bytes} /></td>
        </tr>
      {/each}
    </tbody>
  </table>
  {#if largest.length > FEW}
    <button class="button quiet small" onclick={() => (all = !all)}>
      Show the {all ? FEW : largest.length} largest
    </button>
  {/if}
  {#each specs.filter(({ current, files }) => !current && files > 0) as { specId, text, files } (specId)}
    <p class="small">
      <Mark look="note" text="Older spec" />
      {plural(files, 'file')} on spec {specId}: <code>{text || 'unpartitioned'}</code>
    </p>
  {/each}
</Card>

<style>
  .label {
    overflow-wrap: anywhere;
  }

  .share {
    width: 18%;
  }

  button {
    justify-self: start;
    height: 1.5rem;
    margin: -0.25rem -0.5rem;
  }
</style>
