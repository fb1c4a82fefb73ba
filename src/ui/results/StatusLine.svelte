<script lang="ts">
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import { formatDuration } from '../common/format';
  import type { Run } from './run.svelte';
  import WorkText from './WorkText.svelte';

  const { run }: { run: Run | undefined } = $props();
  const meter = $derived(run?.result?.meter ?? run?.meter);

  const headline = $derived.by(() => {
    if (!run) return 'Ready';
    if (run.error) return run.error.code === 'CANCELLED' ? 'Cancelled' : 'Failed';
    if (!run.result) return run.cancelling ? 'Cancelling…' : 'Running…';
    return run.result.columns.length > 0 ? plural(run.result.rowCount, 'row') : 'Done';
  });
</script>

<div class="status" role="group" aria-label="Status">
  <strong role="status">{headline}</strong>
  {#if meter?.work && !run?.result && !run?.error}<WorkText work={meter.work} />{/if}
  {#if run?.result?.message && run.result.columns.length > 0}
    <span class="message clip" title={run.result.message}>{run.result.message}</span>
  {/if}
  {#if meter && meter.filesTotal > 0}
    <span title="Data files that were read. The rest were skipped.">
      <span class="gauge" style:--share={meter.filesRead / meter.filesTotal}></span>
      {formatCount(meter.filesRead)} of {plural(meter.filesTotal, 'file')}
    </span>
  {/if}
  {#if meter && meter.manifestsTotal > 0}
    <span title="Manifests that were read. The rest were skipped.">
      <span class="gauge" style:--share={meter.manifestsRead / meter.manifestsTotal}></span>
      {formatCount(meter.manifestsRead)} of {plural(meter.manifestsTotal, 'manifest')}
    </span>
  {/if}
  <span class="push">
    {#if meter && meter.bytesRead > 0}{formatBytes(meter.bytesRead)} read ·{/if}
    {#if run}{formatDuration(run.elapsedMs)}{/if}
  </span>
</div>

<style>
  .status {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 0 1.25rem;
    padding: 0.4375rem 0.875rem;
    border-top: 1px solid var(--line);
    background: var(--surface-soft);
    color: var(--ink-soft);
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  strong {
    color: var(--ink);
    font-weight: 600;
  }

  .message {
    max-width: 100%;
  }

  .gauge {
    display: inline-block;
    width: 2.25rem;
    height: 0.375rem;
    margin: 0 0.1875rem 0.0625rem 0;
    border-radius: 1rem;
    background: linear-gradient(90deg, var(--accent) calc(var(--share) * 100%), var(--line) 0);
  }
</style>
