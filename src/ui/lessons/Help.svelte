<!-- A challenge's hints, one at a time, and its solutions. -->
<script lang="ts">
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import type { Challenge } from '../../lessons/lesson';
  import Dialog from '../common/Dialog.svelte';
  import Prose from './Prose.svelte';

  const { challenge, onuse }: { challenge: Challenge; onuse: (sql: string) => void } = $props();
  const { hints, solutions, mistakes } = $derived(challenge);
  let hintsShown = $state(0);
  let open = $state(false);

  const answers = $derived([
    ...solutions.map((sql, index) => ({ sql, title: index === 0 ? 'One way' : 'Another way' })),
    ...mistakes.map((sql) => ({ sql, title: 'Tempting, but it misses a goal' })),
  ]);

  function use(sql: string): void {
    open = false;
    onuse(sql);
  }
</script>

<div class="help" aria-live="polite">
  {#each hints.slice(0, hintsShown) as hint, index (index)}
    <p class="hint" {@attach (node) => node.parentElement?.scrollIntoView({ block: 'nearest' })}>
      <Lightbulb /><span><Prose prose={hint} /></span>
    </p>
  {/each}
  <div>
    {#if hintsShown < hints.length}
      <button class="button" onclick={() => hintsShown++}><Lightbulb />{hintsShown ? 'Another hint' : 'Hint'}</button>
    {/if}
    <button class="button quiet" onclick={() => (open = true)}>Show a solution</button>
  </div>
</div>

{#if open}
  <Dialog title="Solutions" onclose={() => (open = false)}>
    <p class="soft">Each starts from the table as this step found it. Undo your own changes first.</p>
    {#each answers as { sql, title }, index (index)}
      <section aria-label={title}>
        <div>
          <h3>{title}</h3>
          <button class="button quiet push" onclick={() => use(sql)}><SquarePen />Put in editor</button>
        </div>
        <pre>{sql}</pre>
      </section>
    {/each}
  </Dialog>
{/if}

<style>
  .help {
    display: grid;
    gap: 0.375rem;
    font-size: 0.875rem;
    scroll-margin: 0.75rem;
  }

  .help > div {
    display: flex;
    gap: 0.375rem;
  }

  .hint {
    display: flex;
    gap: 0.5rem;
    padding: 0.4375rem 0.75rem;
    border-radius: 0.625rem;
    background: var(--warm-soft);
  }

  .hint > :global(.lucide) {
    margin-top: 0.1875em;
    color: var(--warm);
  }

  section {
    margin-top: 0.5rem;
  }

  section div {
    display: flex;
    align-items: center;
    font-size: var(--text);
  }

  h3 {
    font-size: 0.875rem;
  }

  pre {
    padding: 0.5rem 0.75rem;
    border-radius: var(--radius-small);
    background: var(--surface-soft);
    font-size: var(--text);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
