<script lang="ts">
  import type { FunnelLevel } from '../../inspect/api/trace';
  import Bar from '../charts/Bar.svelte';
  import { formatBytes, formatCount } from '../../spec/amounts';

  /** `step` is the index of the last step that has been played. */
  const { levels, step }: { levels: FunnelLevel[]; step: number } = $props();

  const DECIDED_IN_STEP = { manifests: 2, partitions: 2, files: 3, 'row groups': 4, bytes: 4 };
  // A Hive table has no metadata file and no manifest list.
  const skipped = $derived(levels[0].level === 'partitions' ? 2 : 0);
</script>

<ol aria-label="Funnel">
  {#each levels as { level, total, kept, read, detail } (level)}
    {const format = $derived(level === 'bytes' ? formatBytes : formatCount)}
    {const decided = $derived(step + skipped >= DECIDED_IN_STEP[level])}
    <li>
      <span class="caption">{level}</span>
      <p>
        {#if !decided}
          <span class="soft">Not yet known</span>
        {:else if kept === undefined}
          <span class="soft">Not counted</span>
        {:else}
          <strong>{format(kept)}</strong>
          <span class="soft">{total === undefined ? '' : `of ${format(total)} `}kept</span>
        {/if}
      </p>
      <Bar value={decided ? (kept ?? 0) : 0} of={total ?? kept ?? 0} />
      <p class="soft">
        {#if decided}
          {#if read !== undefined && read !== kept}<b>{format(read)} read;</b>{/if}
          {detail}
        {/if}
      </p>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    grid-template-columns: max-content minmax(9.5rem, max-content) minmax(3rem, 1fr) 2.25fr;
    column-gap: 0.75rem;
    padding: 0.25rem 0.75rem;
    border-radius: 0.625rem;
    background: var(--surface-soft);
    font-size: var(--text-small);
  }

  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
    min-height: 2.125rem;
    padding: 0.125rem 0;
    line-height: 1.25;
  }

  li + li {
    border-top: 1px solid var(--line-soft);
  }

  strong {
    font-size: 0.9375rem;
    font-weight: 650;
  }

  b {
    color: var(--ink);
    font-weight: 600;
  }

  @media (max-width: 560px) {
    ol {
      grid-template-columns: auto 1fr;
    }
  }
</style>
