<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import type { TableEntry, TableSummary } from '../../session/api';
  import Berg from '../common/Berg.svelte';
  import { formatBytes, formatShortCount } from '../common/format';
  import { summaryCount, type Snapshot } from './snapshots';

  interface Props {
    table: TableEntry;
    summary: TableSummary | undefined;
    snapshot: Snapshot | undefined;
  }

  const { table, summary, snapshot }: Props = $props();

  function total(key: string, format: (count: number) => string): string {
    const count = summary?.snapshots.length === 0 ? 0 : summaryCount(snapshot, key);
    return count === undefined ? '–' : format(count);
  }

  // Delete files hide rows that the data files, and so the total, still count.
  const hasDeletes = $derived((summaryCount(snapshot, 'total-delete-files') ?? 0) > 0);
</script>

<div class="hero">
  <div class="berg"><Berg /></div>
  <div class="sky">
    <p class="clip soft">{[table.catalog, ...table.namespace].join('.')}</p>
    <h2 class="clip" title={table.name}>{table.name}</h2>
  </div>
  <div class="sea">
    <dl>
      <div title={hasDeletes ? 'Before delete files are applied' : undefined}>
        <dt>rows</dt>
        <dd>{hasDeletes ? '≤ ' : ''}{total('total-records', formatShortCount)}</dd>
      </div>
      <div>
        <dt>data files</dt>
        <dd>{total('total-data-files', formatShortCount)}</dd>
      </div>
      <div>
        <dt>size</dt>
        <dd>{total('total-files-size', formatBytes)}</dd>
      </div>
    </dl>
    <p class="marks">
      {#if summary}<span>Format v{summary.formatVersion}</span>{/if}
      {#if summary?.readOnly}<span><Lock />Read-only</span>{/if}
    </p>
  </div>
</div>

<style>
  .hero {
    position: relative;
    flex: none;
    overflow: hidden;
  }

  .sky {
    height: 4rem;
    padding: 0.6875rem 6rem 0 0.875rem;
    background:
      radial-gradient(9rem 3.5rem at 72% 0, var(--aurora), transparent),
      linear-gradient(var(--sky-high), var(--sky-low));
    font-size: var(--text-small);
  }

  h2 {
    font-size: 1.25rem;
    font-weight: 680;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }

  .berg {
    position: absolute;
    top: calc(4rem - 5.5rem * 45 / 120);
    right: 0.375rem;
    width: 5.5rem;
  }

  .sea {
    padding: 0.625rem 0.875rem 0.6875rem;
    background: linear-gradient(var(--sea), var(--sea-deep));
    color: var(--on-sea);
  }

  dl {
    position: relative;
    display: flex;
    gap: 1rem;
    white-space: nowrap;
  }

  dl div {
    display: flex;
    flex-direction: column-reverse;
  }

  dt {
    color: var(--on-sea-soft);
    font-size: 0.6875rem;
    line-height: 1.2;
  }

  dd {
    font-size: 0.9375rem;
    font-weight: 620;
  }

  .marks {
    display: flex;
    gap: 0.375rem;
    height: 1.125rem;
    margin-top: 0.5rem;
  }

  .marks span {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    padding: 0 0.4375rem;
    border-radius: 1rem;
    background: #ffffff21;
    font-size: 0.6875rem;
    font-weight: 500;
  }
</style>
