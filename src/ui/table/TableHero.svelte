<script lang="ts">
  import type { SnapshotNode } from '../../inspect/api/history';
  import type { TableEntry } from '../../session/api';
  import Berg from '../common/Berg.svelte';
  import { formatBytes } from '../../spec/amounts';
  import { formatShortCount } from '../common/format';

  /** A total is absent while it loads, and where the writer recorded none. */
  const { table, total }: { table: TableEntry; total: SnapshotNode['total'] } = $props();

  function show(count: number | undefined, format: (count: number) => string): string {
    return count === undefined ? '–' : format(count);
  }

  // Delete files hide rows that the data files, and so the total, still count.
  const hasDeletes = $derived((total.deleteFiles ?? 0) > 0);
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
        <dd>{hasDeletes ? '≤ ' : ''}{show(total.records, formatShortCount)}</dd>
      </div>
      <div>
        <dt>data files</dt>
        <dd>{show(total.dataFiles, formatShortCount)}</dd>
      </div>
      <div>
        <dt>size</dt>
        <dd>{show(total.bytes, formatBytes)}</dd>
      </div>
    </dl>
  </div>
</div>

<style>
  .hero {
    position: relative;
    flex: none;
    overflow: hidden;
  }

  .sky {
    height: 3.5rem;
    padding: 0.5rem 5rem 0 0.875rem;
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
    top: calc(3.5rem - 4.5rem * 45 / 120);
    right: 0.375rem;
    width: 4.5rem;
  }

  .sea {
    padding: 0.375rem 0.875rem 0.5rem;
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
</style>
