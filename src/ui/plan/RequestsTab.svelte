<script lang="ts">
  import type { RequestEntry, RunTrace } from '../../inspect/api/trace';
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import { formatDuration } from '../common/format';
  import { FILE_KINDS, shortFileName } from '../inspect/file-kinds';
  import FileKind from '../inspect/FileKind.svelte';
  import { Paged } from '../inspect/load.svelte';
  import Mark from '../report/Mark.svelte';
  import PagedTable from '../report/PagedTable.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, runId, totals }: { bench: Workbench; runId: number; totals: RunTrace['requests'] } = $props();
  // svelte-ignore state_referenced_locally
  const paged = new Paged(bench.session, 50, () => (range) => bench.session.inspect.requests(runId, range));
  const percent = (ms: number): string => `${(100 * ms) / (totals.endMs || 1)}%`;

  function describe({ operation, range, status }: RequestEntry): string {
    if (range) return `bytes ${formatCount(range.start)}–${formatCount(range.end - 1)}`;
    return operation === 'read' ? 'whole file' : status ? `${operation} → ${status}` : operation;
  }
</script>

<p>
  {#if totals.count > 0}
    <strong>{plural(totals.count, 'request')}</strong> moved {formatBytes(totals.bytes)} in
    {formatDuration(totals.endMs)}.
  {:else}
    The statement made no request.
  {/if}
  <span class="soft">A file that is cached needs none.</span>
</p>
{#if totals.count > 0}
  <PagedTable {paged} noun="requests">
    {#snippet head()}
      <th>File</th>
      <th>Request</th>
      <th class="figure-cell">Size</th>
      <th class="figure-cell">Took</th>
      <th class="time">
        <div class="line"><span>0</span><span class="push">{formatDuration(totals.endMs)}</span></div>
      </th>
    {/snippet}
    {#snippet row(request)}
      {const { kind, location, bytes, startMs, endMs, error } = $derived(request)}
      <tr>
        <td class="name-cell">
          <div class="file" title={location}>
            <FileKind {kind} /><span class="clip">{shortFileName(location)}</span>
          </div>
        </td>
        <td class="request soft">{describe(request)}</td>
        <td class="figure-cell">{error ? '' : formatBytes(bytes)}</td>
        <td class="figure-cell">{endMs === undefined ? 'unfinished' : formatDuration(endMs - startMs)}</td>
        <td class="time">
          <div
            class="span"
            role="img"
            aria-label="Started at {formatDuration(startMs)}"
            style:margin-left="min({percent(startMs)}, 100% - 3px)"
            style:width={percent(Math.max(0, (endMs ?? totals.endMs) - startMs))}
            style:background={FILE_KINDS[kind].colour}
          ></div>
        </td>
      </tr>
      {#if error}
        <tr class="failure">
          <td colspan="5"><Mark look="warning" text={error.code} /> {error.message}</td>
        </tr>
      {/if}
    {/snippet}
  </PagedTable>
{/if}

<style>
  .file {
    display: flex;
    align-items: center;
    gap: 0.3125rem;
  }

  .request {
    width: 0;
    white-space: nowrap;
  }

  td.time {
    background: linear-gradient(90deg, var(--line) 1px, transparent 0) 0 / 25%;
  }

  .span {
    min-width: 3px;
    height: 0.625rem;
    border-radius: 2px;
  }

  tr.failure {
    border-top: 0;
    overflow-wrap: anywhere;
  }
</style>
