<script lang="ts">
  import type { Json, ResultColumn, Session } from '../../session/api';
  import { formatCount } from '../../spec/amounts';
  import Scroller from '../common/Scroller.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import SavePicture from '../share/SavePicture.svelte';
  import { firstChoice, scaleOf, type Choice, type Scale } from './choice';
  import { drawChart, MOST_BARS } from './draw';

  interface Props {
    session: Session;
    runId: number;
    columns: ResultColumn[];
    rowCount: number;
  }

  const { session, runId, columns, rowCount }: Props = $props();
  const MOST_ROWS = 5000;
  // svelte-ignore state_referenced_locally
  const load = new Load(session, () => session.rows(runId, 0, MOST_ROWS));
  let choice = $derived(load.value?.length ? firstChoice(columns, load.value) : undefined);
  let chart = $state<HTMLElement>();
  let width = $state(0);
  let height = $state(0);

  const PICKERS: [keyof Choice, string, Scale[], string?][] = [
    ['y', 'Show', ['number'], 'row count'],
    ['x', 'by', ['number', 'time', 'category']],
    ['series', 'split by', ['category'], 'nothing'],
  ];

  function omissions(rows: Json[][], { x }: Choice): string {
    const isCut = scaleOf(columns[x].type) === 'category' && new Set(rows.map((row) => row[x])).size > MOST_BARS;
    const parts = [
      rowCount > MOST_ROWS ? `the first ${formatCount(MOST_ROWS)} of ${formatCount(rowCount)} rows` : [],
      isCut ? `the first ${MOST_BARS} names` : [],
    ].flat();
    return parts.length > 0 ? `Only ${parts.join(', and ')}` : '';
  }
</script>

<Loaded {load}>
  {#snippet children(rows)}
    {#if choice}
      <div class="pickers">
        {#each PICKERS as [key, label, scales, none] (key)}
          <label>
            <span class="soft">{label}</span>
            <select
              bind:value={
                () => choice![key] ?? -1, (column) => (choice = { ...choice!, [key]: column < 0 ? undefined : column })
              }
            >
              {#if none}<option value={-1}>{none}</option>{/if}
              {#each columns as { name, type }, index (index)}
                {#if scales.includes(scaleOf(type)!)}<option value={index}>{name}</option>{/if}
              {/each}
            </select>
          </label>
        {/each}
        <strong class="cut">{omissions(rows, choice)}</strong>
        <SavePicture name="chart" target={() => chart} />
      </div>
      <div class="frame" bind:offsetWidth={width} bind:offsetHeight={height}>
        <Scroller label="Chart">
          <div
            bind:this={chart}
            role="img"
            aria-label="{choice.y === undefined ? 'Rows' : columns[choice.y].name} by {columns[choice.x].name}"
          >
            <div
              aria-hidden="true"
              {@attach (host) =>
                void (
                  width > 0 &&
                  host.replaceChildren(
                    drawChart(columns, rows, choice!, { width: width - 24, height: Math.max(150, height - 8) }),
                  )
                )}
            ></div>
          </div>
        </Scroller>
      </div>
    {:else}
      <p class="none soft">A chart needs rows, and a column of numbers, times or text.</p>
    {/if}
  {/snippet}
</Loaded>

<style>
  .pickers {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 0.625rem;
    padding: 0.5rem 0.875rem 0.25rem;
  }

  label {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }

  select {
    max-width: 10rem;
  }

  .cut {
    color: var(--warm);
    font-size: var(--text-small);
    font-weight: 550;
  }

  .frame {
    display: flex;
    flex: 1;
    min-height: 0;
    padding-left: 0.5rem;
  }

  .frame :global(figure) {
    margin: 0;
  }

  .none {
    padding: 0.875rem;
  }
</style>
