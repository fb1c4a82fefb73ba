<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { TableRef } from '../../inspect/api/common';
  import { formatCount } from '../../spec/amounts';
  import { quoteParts, quoteString } from '../../spec/quote';
  import Bar from '../charts/Bar.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { range } from '../common/numbers';
  import Card from '../report/Card.svelte';
  import Mark from '../report/Mark.svelte';
  import type { Run } from '../results/run.svelte';
  import WorkText from '../results/WorkText.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import type { Remedy } from './remedy';

  type Row = [rank: number, partitions: string, order: string, skipped: number, files: number, sql: string | null];

  const { bench, table, onremedy }: { bench: Workbench; table: TableRef; onremedy: (remedy: Remedy) => void } =
    $props();
  let run = $state.raw<Run>();
  const running = $derived(run !== undefined && !run.result && !run.error);
  const rows = $derived(range(0, run?.result?.rowCount ?? 0).map((i) => run!.pages!.row(i) as Row));
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  onDestroy(() => run?.cancel());

  function advise(): void {
    const name = quoteParts([table.catalog, ...table.namespace, table.name]);
    run = bench.execute(`CALL system.advise_layout(${quoteString(name)})`);
  }
</script>

<Card title="Layout advisor" note={run?.result?.message ?? 'What would suit the queries in your history?'}>
  {#snippet controls()}
    {#if running && run?.meter?.work}<span class="soft small"><WorkText work={run.meter.work} /></span>{/if}
    <button class="button" onclick={() => (running ? run?.cancel() : advise())}>{running ? 'Cancel' : 'Advise'}</button>
  {/snippet}
  {#if run?.error}
    <ErrorNotice error={run.error} />
  {:else if rows.length > 0}
    <table aria-label="Layouts">
      <thead>
        <tr>
          <th>Partitioned by</th>
          <th>Sorted by</th>
          <th colspan="2">Bytes skipped</th>
          <th class="figure-cell">Files</th>
          <th><span class="visually-hidden">Statements</span></th>
        </tr>
      </thead>
      <tbody>
        {#each rows as [rank, partitions, order, skipped, files, sql] (rank)}
          <tr>
            <td>{partitions}</td>
            <td>{order}</td>
            <td class="bar"><Bar value={skipped} of={1} color={sql ? undefined : 'var(--ink-soft)'} /></td>
            <td class="figure-cell">{percent(skipped)}</td>
            <td class="figure-cell">{formatCount(files)}</td>
            <td class="figure-cell">
              {#if sql}
                {const effect = $derived(
                  `Every data file is rewritten, and those queries skip about ${percent(skipped)} of the bytes.`,
                )}
                <button
                  class="button quiet"
                  aria-label="Apply layout {rank}…"
                  onclick={() => onremedy({ title: 'Change the layout', sql, effect })}
                >
                  Apply…
                </button>
              {:else}
                <Mark look="note" text="As it is" />
              {/if}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</Card>

<style>
  .bar {
    width: 22%;
  }

  td button {
    height: 1.375rem;
  }
</style>
