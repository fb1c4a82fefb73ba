<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import type { Prediction } from '../../lessons/lesson';
  import Prose from './Prose.svelte';

  interface Props {
    prediction: Prediction;
    guess: string | undefined;
    /** Undefined until the statement has run. */
    answer: string | undefined;
    onguess: (choice: string) => void;
  }

  const { prediction, guess, answer, onguess }: Props = $props();
  const id = $props.id();
</script>

<div class="guess" role="group" aria-labelledby={id}>
  <p {id}><span class="caption">Predict</span> <Prose prose={prediction.question} /></p>
  <div class="choices">
    {#each prediction.choices as choice (choice)}
      <button
        class={{ right: choice === answer, wrong: answer !== undefined && choice === guess && choice !== answer }}
        aria-pressed={choice === guess}
        aria-disabled={answer !== undefined}
        onclick={() => answer === undefined && onguess(choice)}
      >
        {#if choice === answer}<Check />{:else if answer !== undefined && choice === guess}<X />{/if}{choice}
      </button>
    {/each}
    <p role="status">
      {#if answer !== undefined}
        {guess === answer ? 'You were right.' : `The engine says: ${answer}.`}
      {/if}
    </p>
  </div>
</div>

<style>
  .guess {
    padding: 0.5rem 0.75rem 0.625rem;
    border-radius: 0.625rem;
    background: color-mix(in srgb, var(--violet) 9%, var(--surface));
  }

  .caption {
    margin-right: 0.25rem;
    color: var(--violet);
  }

  .choices {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem;
    margin-top: 0.375rem;
  }

  button {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 0.25rem;
    min-width: 2.5rem;
    min-height: 2rem;
    padding: 0 0.625rem;
    border: 1px solid var(--line-strong);
    border-radius: 1rem;
    background: var(--surface);
    font-weight: 600;
    outline-offset: 2px;
  }

  [aria-disabled='true'] {
    cursor: default;
  }

  [aria-pressed='true'] {
    border-color: var(--violet);
    background: var(--violet);
    color: var(--surface);
  }

  .right {
    border-color: var(--good);
    background: var(--good);
    color: var(--surface);
  }

  .wrong {
    border-color: var(--bad);
    background: var(--bad-soft);
    color: var(--bad);
  }

  [role='status'] {
    margin-left: 0.25rem;
    font-size: 0.875rem;
    font-weight: 600;
  }
</style>
