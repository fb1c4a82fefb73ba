<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import FastForward from '@lucide/svelte/icons/fast-forward';
  import PartyPopper from '@lucide/svelte/icons/party-popper';
  import Play from '@lucide/svelte/icons/play';
  import Square from '@lucide/svelte/icons/square';
  import { splitStatements } from '../../sql/split';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { MOD } from '../common/keys';
  import Goals from './Goals.svelte';
  import Guess from './Guess.svelte';
  import Help from './Help.svelte';
  import type { Drawing } from './picture/drawing.svelte';
  import Skips from './picture/Skips.svelte';
  import type { Playing } from './playing.svelte';
  import Prose from './Prose.svelte';
  import StepEditor from './StepEditor.svelte';
  import { receiptOf, spanText } from './wording';

  interface Props {
    playing: Playing;
    drawing: Drawing;
    /** What follows the last step. */
    ending: { label: string; go(): void };
  }

  const { playing, drawing, ending }: Props = $props();
  const { attempt, passed, busy, lesson } = $derived(playing);
  const tab = $derived(playing.scratch.bench.tabs.active);
  const index = $derived(attempt?.index ?? 0);
  const isLast = $derived(index === lesson.steps.length - 1);
  const canRun = $derived(splitStatements(tab.text).length > 0);
  /** Whether the main button goes on. An edit since the last run turns it back to Run. */
  const goesOn = $derived(passed && (!canRun || !!attempt?.step.challenge || tab.text === attempt?.ranSql));
  const unguessed = $derived(!!attempt?.step.prediction && attempt.guess === undefined && attempt.answer === undefined);
  let editor = $state<StepEditor>();

  function run(): void {
    if (canRun && !busy) void playing.run();
  }

  function next(): void {
    if (isLast) ending.go();
    else void playing.go(index + 1);
  }

  /** What the main button does. */
  export function advance(): void {
    if (busy || !attempt) return;
    if (goesOn) next();
    else if (canRun) run();
    else editor?.focus();
  }

  export function back(): void {
    if (!busy && index > 0) void playing.go(index - 1);
  }

  export function focusEditor(offset?: number): void {
    editor?.focus(offset);
  }

  /** On a narrow screen the page itself scrolls, and must not jump. */
  function reveal(node: HTMLElement): void {
    const body = node.parentElement!;
    if (attempt?.step.sql || attempt?.step.challenge) body.scrollTo({ top: body.scrollHeight, behavior: 'smooth' });
  }
</script>

<section class="panel" aria-label="Step" aria-busy={busy}>
  {#key attempt}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="body" tabindex="0" role="group" aria-label="Text of the step">
      {#if playing.error}<ErrorNotice error={playing.error} />{/if}
      {#if attempt}
        {const { title, before, after, prediction, challenge, race, waitMs } = $derived(attempt.step)}
        <div>
          <p class="caption">Step {index + 1} of {lesson.steps.length}{challenge ? ' · Challenge' : ''}</p>
          <h2>{title}</h2>
        </div>
        {#if waitMs > 0}<p class="later"><FastForward />{spanText(waitMs)} later</p>{/if}
        <div><Prose prose={before} /></div>
        {#if challenge}<Goals goals={challenge.goals} checks={attempt.checks} />{/if}
        {#if !race}<StepEditor bind:this={editor} bench={playing.scratch.bench} onrun={run} />{/if}
        {#if prediction}
          <Guess
            {prediction}
            guess={attempt.guess}
            answer={attempt.answer}
            onguess={(guess) => (attempt.guess = guess)}
          />
        {/if}
        {#if passed && (after.length > 0 || challenge)}
          <div class={['after', { solved: challenge }]} role="status" {@attach reveal}>
            {#if challenge}<p class="cheer"><PartyPopper />Solved</p>{/if}
            <div><Prose prose={after} /></div>
          </div>
        {:else if challenge}
          <Help {challenge} onuse={(sql) => playing.edit(sql)} />
        {/if}
        <Skips {drawing} />
      {:else if !playing.error}
        <p class="soft" role="status">Setting up the warehouse…</p>
      {/if}
    </div>
  {/key}
  <p class="visually-hidden" aria-live="polite">{attempt?.step.title}. {receiptOf(playing.change)}</p>
  <div class="buttons">
    <button class="button quiet" title="The step before (←)" disabled={index === 0} onclick={back}>
      <ArrowLeft />Back
    </button>
    <span class="push"></span>
    {#if goesOn}
      {#if canRun}<button class="button" title="{MOD}+Enter" onclick={run}><Play />Run again</button>{/if}
    {:else if attempt && !isLast}
      <button class="button quiet" onclick={() => busy || next()}>{passed ? 'Next' : 'Skip'}</button>
    {/if}
    <!-- One button, so that the focus stays on it from step to step. -->
    <button
      class={['button main', { primary: !unguessed && !tab.running }]}
      title={goesOn ? 'Or press →' : `Or press → or, in the editor, ${MOD}+Enter`}
      disabled={!attempt}
      onclick={(event) => (tab.running ? event.detail < 2 && tab.running.cancel() : advance())}
    >
      {#if tab.running}
        <Square />Cancel
      {:else if goesOn}
        {isLast ? ending.label : 'Next'}<ArrowRight />
      {:else}
        <Play fill="currentColor" />{unguessed ? 'Run without a guess' : 'Run'}
      {/if}
    </button>
  </div>
</section>

<style>
  section {
    position: relative;
    grid-area: step;
  }

  .body {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 0.625rem;
    padding: 0.875rem 1.125rem;
    overflow-y: auto;
    font-size: 1rem;
    line-height: 1.42;
    overflow-wrap: anywhere;
  }

  .caption {
    color: var(--accent);
  }

  h2 {
    font-size: 1.3125rem;
    font-weight: 700;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }

  .later,
  .cheer {
    display: flex;
    align-items: center;
    gap: 0.4375rem;
    color: var(--warm);
    font-weight: 650;
  }

  .after {
    padding: 0.125rem 0 0.125rem 0.75rem;
    border-left: 3px solid var(--accent);
    animation: rise 0.35s;
  }

  .solved {
    padding: 0.625rem 0.875rem;
    border: 0;
    border-radius: 0.625rem;
    background: var(--good-soft);
  }

  .cheer {
    color: var(--good);
    font-size: 1.0625rem;
  }

  .buttons {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 0.375rem;
    padding: 0.5rem 0.625rem;
    border-top: 1px solid var(--line);
    background: var(--surface-soft);
    font-size: 0.875rem;
  }

  .button {
    height: 2.25rem;
  }

  .main {
    min-width: 7rem;
  }

  @keyframes rise {
    from {
      translate: 0 0.5rem;
    }
  }
</style>
