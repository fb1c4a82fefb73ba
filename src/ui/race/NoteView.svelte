<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import X from '@lucide/svelte/icons/x';
  import { kindOfPath } from '../lessons/stored-files';
  import type { Note } from './model';
  import { nounOf } from './narrate';

  const { note, stored }: { note: Note; stored?: ReadonlySet<string> } = $props();
  const MOST_FILES = 6;
  const files = $derived(note.files ?? []);
</script>

<div class="note {note.tone}">
  <strong>{note.title}</strong>
  <p>{note.text}</p>
  {#each note.checks ?? [] as { passed, text }, index (index)}
    <p class={['check', { passed }]}>
      {#if passed}<Check />{:else}<X />{/if}
      <span><span class="visually-hidden">{passed ? 'Passed:' : 'Failed:'}</span> {text}</span>
    </p>
  {/each}
  {#if files.length > 0}
    <p class="files">
      {#each files.slice(0, MOST_FILES) as path (path)}
        <span class="file" style:--kind="var(--kind-{kindOfPath(path)})" title={path}>
          {#if stored?.has(path)}{nounOf(path)}{:else}<s>{nounOf(path)}</s> deleted{/if}
        </span>
      {/each}
      {#if files.length > MOST_FILES}and {files.length - MOST_FILES} more{/if}
    </p>
  {/if}
</div>

<style>
  .note {
    --tone: var(--own);
    position: relative;
    padding: 0.125rem 0 0.1875rem 0.5rem;
    border-left: 3px solid var(--tone);
    line-height: 1.35;
    overflow-wrap: anywhere;
    animation: rise 0.3s;
  }

  .good {
    --tone: var(--good);
  }

  .warm {
    --tone: var(--warm);
  }

  .bad {
    --tone: var(--bad);
  }

  strong {
    color: var(--tone);
    font-size: 0.875rem;
    font-weight: 660;
  }

  .check {
    display: flex;
    gap: 0.25rem;
    color: var(--bad);
    font-weight: 550;
  }

  .passed {
    color: var(--good);
    font-weight: inherit;
  }

  .check :global(.lucide) {
    margin-top: 0.1em;
  }

  .files {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem;
    margin-top: 0.1875rem;
    font-size: 0.6875rem;
  }

  .file {
    padding: 0 0.375rem;
    border: 1px solid;
    border-radius: 0.3125rem;
    color: var(--kind, var(--ink-soft));
    font-weight: 550;
  }

  .file:has(s) {
    border-style: dashed;
    color: var(--ink-soft);
  }

  @keyframes rise {
    from {
      translate: 0.5rem 0;
    }
  }
</style>
