<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
  import type { Question } from '../../inspect/api/import';

  const { question, answer, onanswer }: { question: Question; answer?: string; onanswer: (value: string) => void } =
    $props();
  const id = $props.id();
</script>

<div role="radiogroup" aria-labelledby={id} class={{ answered: answer !== undefined }}>
  <p {id}>
    {#if answer === undefined}<CircleQuestionMark />{:else}<CircleCheck />{/if}{question.text}
  </p>
  {#each question.choices as { value, label } (value)}
    <label>
      <input type="radio" name={id} required checked={value === answer} onchange={() => onanswer(value)} />{label}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.25rem 1.25rem;
    padding: 0.5rem 0.875rem;
    border-radius: 0.625rem;
    background: var(--warm-soft);
    overflow-wrap: anywhere;
    --mark: var(--warm);
  }

  .answered {
    background: var(--good-soft);
    --mark: var(--good);
  }

  p,
  label {
    display: flex;
    align-items: center;
    gap: 0.4375rem;
  }

  p {
    margin-right: auto;
    font-weight: 550;
  }

  p > :global(.lucide) {
    color: var(--mark);
  }

  input {
    flex: none;
    width: 1rem;
    height: 1rem;
    margin: 0;
    accent-color: var(--accent);
  }
</style>
