<script lang="ts">
  import type { Clustering } from '../../inspect/api/analysis';
  import Ranges from '../charts/Ranges.svelte';
  import { formatCount, plural } from '../../spec/amounts';
  import Card from '../report/Card.svelte';

  const { columns }: { columns: Clustering[] } = $props();
  const FEW = 12;
  let all = $state(false);
  const ranked = $derived(columns.filter(({ files }) => files > 1).toSorted((a, b) => a.overlap - b.overlap));
  const note = $derived(
    ranked.length > 0
      ? "Each line is a file's range of values. The less they overlap, the more a filter skips."
      : 'No column has bounds in two files, so there is nothing to compare.',
  );
</script>

<Card title="Clustering" {note}>
  <ul>
    {#each all ? ranked : ranked.slice(0, FEW) as { id, name, files, depth, overlap, ranges } (id)}
      <li class="small">
        <p class="head">
          <strong class="clip" title={name}>{name}</strong>
          <span class="push">{Math.round(100 * overlap)}% overlap</span>
        </p>
        <Ranges {ranges} label="The ranges of {name} in {plural(ranges.length, 'file')}" />
        <p class="soft">A lookup opens {depth.toFixed(1)} of {formatCount(files)}</p>
      </li>
    {/each}
  </ul>
  {#if ranked.length > FEW}
    <p>
      <button class="button" onclick={() => (all = !all)}>
        {all ? `Show the best ${FEW}` : `Show all ${formatCount(ranked.length)} columns`}
      </button>
    </p>
  {/if}
</Card>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr));
    gap: 0.75rem 1rem;
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.125rem;
  }

  .head {
    display: flex;
    gap: 0.5rem;
    white-space: nowrap;
  }

  strong {
    font-weight: 600;
  }
</style>
