<!-- The statements that led here, for whoever has fallen behind. -->
<script lang="ts">
  import type { Step } from '../../lessons/lesson';
  import { scriptOf } from './play';
  import type { Playing } from './playing.svelte';
  import { spanText } from './wording';

  const { playing }: { playing: Playing } = $props();
  let list = $state<HTMLElement>();

  interface Line {
    step: number;
    /** Shown in place of the statement. */
    note?: string;
    sql?: string;
  }

  function opening({ setup, waitMs }: Step, step: number): Line[] {
    return [
      ...(setup ? [{ step, note: 'Set up for you', sql: setup }] : []),
      ...(waitMs ? [{ step, note: `${spanText(waitMs)} later` }] : []),
    ];
  }

  const lines = $derived.by((): Line[] => {
    const { earlier, attempt, moves } = playing;
    if (!attempt) return [];
    const { index: step } = attempt;
    return [
      ...earlier.flatMap((each, step) => [...opening(each, step), { step, sql: scriptOf(each) }]),
      ...opening(attempt.step, step),
      ...moves.map((move) =>
        'sql' in move ? { step, sql: move.sql } : { step, note: `${spanText(move.waitMs)} later` },
      ),
    ].filter(({ note, sql }: Line) => note || sql);
  });

  $effect(() => {
    if (lines.length > 0) list?.scrollTo({ top: list.scrollHeight });
  });
</script>

<section class="panel" aria-label="Statements so far">
  <div class="panel-bar"><h2 class="caption">So far</h2></div>
  {#if lines.length > 0}
    <ol bind:this={list}>
      {#each lines as { step, note, sql }, index (index)}
        <li class={{ own: step === playing.attempt?.index && !note }}>
          <span class="number soft">{step + 1}</span>
          {#if sql}
            <button title="Put it in the editor" onclick={() => playing.edit(sql)}>
              {#if note}<em class="soft">{note}</em>{:else}<code>{sql}</code>{/if}
            </button>
          {:else}
            <em class="soft">{note}</em>
          {/if}
        </li>
      {/each}
    </ol>
  {:else}
    <p class="soft">The statements of this lesson will collect here.</p>
  {/if}
</section>

<style>
  section {
    grid-area: log;
  }

  ol {
    overflow-y: auto;
  }

  li {
    display: grid;
    grid-template-columns: 1.75rem minmax(0, 1fr);
    align-items: baseline;
    padding: 0.1875rem 0.5rem 0.1875rem 0;
    border-top: 1px solid var(--line-soft);
  }

  li:has(button:hover) {
    background: var(--hover);
  }

  .own {
    background: var(--selected);
  }

  .number {
    font-size: 0.6875rem;
    text-align: center;
  }

  button {
    min-height: 1.5rem;
  }

  code {
    display: -webkit-box;
    overflow: hidden;
    line-height: 1.4;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }

  p {
    padding: 0 0.875rem 0.875rem;
  }
</style>
