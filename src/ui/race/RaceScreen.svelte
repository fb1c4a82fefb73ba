<!-- The commit race of a lesson's step. -->
<script lang="ts">
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import { untrack } from 'svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { isBareKey } from '../common/keys';
  import Scroller from '../common/Scroller.svelte';
  import Segments from '../common/Segments.svelte';
  import { tableNamed } from '../lessons/play';
  import type { Playing } from '../lessons/playing.svelte';
  import Pointer from './Pointer.svelte';
  import { Racing } from './racing.svelte';
  import ReaderPane from './ReaderPane.svelte';
  import RowsSheet from './RowsSheet.svelte';
  import WriterPane from './WriterPane.svelte';

  const { playing }: { playing: Playing } = $props();
  const presets = $derived(playing.lesson.steps.flatMap(({ race, title }, index) => (race ? { title, index } : [])));
  const moveCount = $derived(playing.scratch.state?.moves.length ?? 0);
  let racing = $state.raw<Racing>();
  let seenMoves = 0;

  $effect(() => {
    const step = playing.attempt?.step;
    return untrack(() => {
      if (!step?.race) return;
      const own = new Racing(playing.scratch.session, tableNamed(step.tables[0]), step.race);
      [racing, seenMoves] = [own, moveCount];
      own.start();
      return () => own.close();
    });
  });

  // Undo makes a new warehouse, which the racers are no part of.
  $effect(() => {
    if (playing.busy) return;
    if (moveCount < seenMoves) untrack(() => racing?.start());
    seenMoves = moveCount;
  });

  function onkeydown(event: KeyboardEvent): void {
    if (!isBareKey(event) || playing.busy) return;
    const key = event.key.toUpperCase();
    if (key === 'A' || key === 'B') racing?.step(key);
    else if (key === 'R') racing?.stepReader();
    else return;
    // The menu keeps the focus after a choice, and would take the letter for another.
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

<section class="race" aria-label="Commit race" aria-busy={racing?.busy ?? true}>
  <div class="panel controls">
    <div class="row">
      {#if presets.length > 1}
        <select
          aria-label="Race"
          value={playing.attempt?.index}
          onchange={(event) => playing.go(Number(event.currentTarget.value))}
        >
          {#each presets as { title, index } (index)}<option value={index}>{title}</option>{/each}
        </select>
      {/if}
      {#if racing?.state?.rules}
        {const { isolation, mode } = $derived(racing.state.rules)}
        <span class="soft" aria-hidden="true">Isolation</span>
        <Segments
          label="Isolation level"
          names={['serializable', 'snapshot'] as const}
          chosen={isolation}
          onchoose={(isolation) => racing?.restart({ isolation })}
        />
        <Segments
          label="Write mode"
          names={['copy-on-write', 'merge-on-read'] as const}
          chosen={mode}
          onchoose={(mode) => racing?.restart({ mode })}
        />
      {/if}
      <button class="button push" onclick={() => racing?.restart()}><RotateCcw />Reset race</button>
    </div>
    {#if racing?.setup}<p role="status">
        <span class="soft">The race starts after</span> <code>{racing.setup}</code>
      </p>{/if}
    {#if racing?.error}<ErrorNotice error={racing.error} />{/if}
  </div>
  {#if racing?.state}
    {const race = $derived(racing.state)}
    <Pointer {race} />
    <section class="panel" aria-label="Committed rows">
      <h2 class="caption clip">Rows of {racing.table.name} now</h2>
      <Scroller label="Rows">
        {#if race.error}<ErrorNotice error={race.error} />{:else if race.table}<RowsSheet {...race.table} />{/if}
      </Scroller>
    </section>
    <WriterPane {racing} {race} name="A" />
    <WriterPane {racing} {race} name="B" />
    <ReaderPane {racing} {race} />
  {/if}
</section>

<style>
  .race {
    display: grid;
    grid-area: race;
    grid-template: auto 10rem minmax(0, 1fr) / repeat(3, minmax(0, 1fr));
    gap: var(--gap);
    min-height: 0;
  }

  .controls {
    grid-column: 1 / -1;
    gap: 0.25rem;
    padding: 0.3125rem 0.625rem;
  }

  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem;
  }

  select {
    max-width: 14rem;
    font-weight: 600;
  }

  .controls p,
  code {
    font-size: 0.6875rem;
    line-height: 1.3;
  }

  h2 {
    flex: none;
    padding: 0.4375rem 0.875rem 0.25rem;
  }

  @media (max-width: 900px), (max-height: 480px) {
    .race {
      grid-template-rows: auto 10rem 26rem;
    }
  }

  @media (max-width: 700px) {
    .race {
      grid-template: auto 10rem 10rem repeat(3, 20rem) / minmax(0, 1fr);
    }
  }
</style>
