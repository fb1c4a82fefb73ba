<!-- The frame that the writers and the reader share. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Badge from './Badge.svelte';
  import type { Note } from './model';

  interface Props {
    name: 'A' | 'B' | 'R';
    title: string;
    status: { text: string; tone?: Note['tone'] };
    sql: string;
    /** The statement is under way, and cannot change. */
    locked?: boolean;
    /** What the main button does. Absent if nothing is left. */
    action?: string;
    onstep: () => void;
    children: Snippet;
    /** The second button. */
    other: Snippet;
  }

  let { name, title, status, sql = $bindable(), locked, action, onstep, children, other }: Props = $props();
</script>

<section class="panel {name}" aria-label={title}>
  <div class="panel-bar">
    <span aria-hidden="true"><Badge {name} /></span>
    <h2>{title}</h2>
    <span class="chip push {status.tone}">{status.text}</span>
  </div>
  <textarea bind:value={sql} aria-label="Statement of {title}" readonly={locked} spellcheck="false" rows="3"></textarea>
  {@render children()}
  <div class="buttons">
    <!-- Never `disabled`, which would drop the keyboard's focus. -->
    <button
      class={['button step', { primary: action }]}
      aria-disabled={!action}
      aria-keyshortcuts={name}
      onclick={onstep}
    >
      {action ?? 'Finished'}{#if action}<kbd aria-hidden="true">{name}</kbd>{/if}
    </button>
    {@render other()}
  </div>
</section>

<style>
  section {
    --own: var(--accent);
    border-top: 3px solid var(--own);
  }

  .B {
    --own: var(--violet);
  }

  .R {
    --own: var(--kind-data);
  }

  .panel-bar {
    height: 2.125rem;
    padding-inline: 0.625rem;
  }

  h2 {
    margin: 0;
    font-size: 0.9375rem;
    font-weight: 680;
  }

  .chip {
    font-size: var(--text-small);
  }

  .good {
    background: var(--good-soft);
    color: var(--good);
  }

  .warm {
    background: var(--warm-soft);
    color: var(--warm);
  }

  .bad {
    background: var(--bad-soft);
    color: var(--bad);
  }

  textarea {
    flex: none;
    margin: 0 0.625rem 0.5rem;
    padding: 0.25rem 0.5rem;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-small);
    background: var(--surface);
    color: inherit;
    font: var(--text-small) / 1.45 var(--mono);
    font-variant-ligatures: none;
    resize: vertical;
  }

  textarea:read-only {
    border-color: var(--line);
    background: var(--surface-soft);
  }

  .buttons {
    display: flex;
    flex: none;
    gap: 0.375rem;
    padding: 0.5rem 0.625rem;
    border-top: 1px solid var(--line);
    background: var(--surface-soft);
    font-size: 0.875rem;
  }

  .buttons :global(.button) {
    height: 2.25rem;
  }

  .buttons :global([aria-disabled='true']) {
    color: var(--ink-soft);
    opacity: 0.6;
    pointer-events: none;
  }

  .step {
    flex: 1;
  }

  .button.step.primary {
    background: var(--own);
  }

  .button.step.primary:hover {
    background: color-mix(in srgb, var(--own) 85%, var(--ink));
  }

  kbd {
    padding-block: 0;
    border-color: currentColor;
    background: none;
  }
</style>
