<script lang="ts">
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import StepForward from '@lucide/svelte/icons/step-forward';
  import type { ScanStep } from '../../inspect/api/trace';
  import { stepIndex } from '../common/keys';

  let { steps, current = $bindable() }: { steps: ScanStep[]; current: number } = $props();
  let list: HTMLElement;
  const finished = $derived(current === steps.length - 1);

  function onkeydown(event: KeyboardEvent): void {
    const next = stepIndex(event.key, current, steps.length, 'x');
    if (next === undefined) return;
    event.preventDefault();
    current = next;
    list.querySelectorAll('button')[next].focus();
  }
</script>

<div class="steps">
  <ol bind:this={list} aria-label="Steps">
    {#each steps as { step }, index (step)}
      <li class={{ played: index <= current }}>
        <button
          aria-current={index === current ? 'step' : undefined}
          tabindex={index === current ? 0 : -1}
          onclick={() => (current = index)}
          {onkeydown}
        >
          <span class="number">{index + 1}</span>
          <span class="name">{step}</span>
        </button>
      </li>
    {/each}
  </ol>
  <button class="button advance" onclick={() => (current = finished ? 0 : current + 1)}>
    {#if finished}<RotateCcw />Replay{:else}<StepForward />Next{/if}
  </button>
</div>

<style>
  .steps,
  ol,
  li,
  li button {
    display: flex;
    align-items: center;
  }

  .steps {
    gap: 0.75rem;
  }

  ol {
    flex: 1;
    flex-wrap: wrap;
  }

  li:not(:first-child) {
    flex: auto;
  }

  li:not(:first-child)::before {
    content: '';
    flex: 1;
    min-width: 0.25rem;
    border-top: 2px dotted var(--line-strong);
  }

  li.played::before {
    border-top: 2px solid var(--accent);
  }

  li button {
    gap: 0.3125rem;
    padding: 0.25rem 0.5rem 0.25rem 0.25rem;
    border-radius: 1rem;
    color: var(--ink-soft);
    font-size: var(--text-small);
    font-weight: 550;
    white-space: nowrap;
  }

  li button:hover {
    background: var(--hover);
  }

  li button[aria-current] {
    background: var(--selected);
    color: var(--ink);
  }

  .name::first-letter {
    text-transform: uppercase;
  }

  .number {
    display: grid;
    place-content: center;
    width: 1.25rem;
    height: 1.25rem;
    border: 1px solid var(--line-strong);
    border-radius: 50%;
    font-size: 0.6875rem;
  }

  .played .number {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }

  .advance {
    width: 5.5rem;
  }
</style>
