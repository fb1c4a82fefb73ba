<script lang="ts">
  import type { FunnelLevel } from '../../inspect/api/trace';
  import Bar from '../charts/Bar.svelte';
  import { formatBytes, formatCount } from '../common/format';

  /** `step` is the index of the last step that has been played. */
  const { levels, step }: { levels: FunnelLevel[]; step: number } = $props();

  const DECIDED_IN_STEP = { manifests: 2, files: 3, 'row groups': 4, bytes: 4 };
</script>

<ol aria-label="Funnel">
  {#each levels as { level, total, kept, read, detail } (level)}
    {const format = $derived(level === 'bytes' ? formatBytes : formatCount)}
    {const decided = $derived(step >= DECIDED_IN_STEP[level])}
    <li class={{ decided }}>
      <span class="caption">{level}</span>
      <p class="figure">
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
      <p class="detail" style:visibility={decided ? undefined : 'hidden'}>
        {detail}
        {#if read !== undefined && read !== kept}<b>{format(read)} read</b>{/if}
      </p>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr));
    gap: 0.5rem;
  }

  li {
    padding: 0.375rem 0.625rem 0.5rem;
    border: 1px dashed var(--line);
    border-radius: 0.625rem;
  }

  .decided {
    border-color: transparent;
    background: var(--surface-soft);
  }

  .figure {
    min-height: 1.625rem;
    font-size: var(--text-small);
    line-height: 1.375rem;
  }

  strong {
    font-size: 1.0625rem;
    font-weight: 650;
  }

  .detail {
    margin-top: 0.3125rem;
    color: var(--ink-soft);
    font-size: 0.6875rem;
    line-height: 1.3;
  }

  b {
    display: block;
    color: var(--ink);
    font-weight: 600;
  }
</style>
