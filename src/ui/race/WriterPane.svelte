<script lang="ts">
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import Zap from '@lucide/svelte/icons/zap';
  import Lane from './Lane.svelte';
  import type { Ending, Note, RaceState, WriterName } from './model';
  import NoteView from './NoteView.svelte';
  import type { Racing } from './racing.svelte';
  import type { Stage } from './writer';

  const { racing, race, name }: { racing: Racing; race: RaceState; name: WriterName } = $props();
  const ACTIONS: Record<Stage, string> = {
    read: 'Read base',
    write: 'Write files',
    validate: 'Validate',
    swap: 'Swap',
    retry: 'Retry',
  };
  const ENDINGS: Record<Ending, { text: string; tone?: Note['tone'] }> = {
    committed: { text: 'Committed', tone: 'good' },
    conflict: { text: 'Conflict', tone: 'bad' },
    failed: { text: 'Failed', tone: 'bad' },
    crashed: { text: 'Crashed', tone: 'bad' },
    unchanged: { text: 'No change' },
  };
  const { next, ending, notes } = $derived(race.writers[name]);
  const count = $derived(notes.length);
  const status = $derived(ending ? ENDINGS[ending] : { text: count > 0 ? 'Paused' : 'Ready' });
  let log = $state<HTMLElement>();

  $effect(() => {
    if (count > 0) log?.scrollTo({ top: log.scrollHeight });
  });

  function second(): void {
    if (ending) racing.renew(name);
    else if (count > 0) racing.crash(name);
  }
</script>

<Lane
  {name}
  title="Writer {name}"
  {status}
  bind:sql={() => racing.sql[name], (sql) => racing.edit(name, sql)}
  locked={count > 0}
  action={next && ACTIONS[next]}
  onstep={() => racing.step(name)}
>
  <ol aria-label="Steps">
    {#each Object.keys(ACTIONS) as stage (stage)}
      <li aria-current={stage === next ? 'step' : undefined}>{stage}</li>
    {/each}
  </ol>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div bind:this={log} class="log" role="log" aria-label="What {name} did" tabindex="0">
    {#each notes as note, index (index)}
      <NoteView {note} stored={race.stored} />
    {:else}
      <p class="soft">Change the statement if you like. Each press runs one step of its commit, and then it waits.</p>
    {/each}
  </div>
  {#snippet other()}
    <button class="button" aria-disabled={count === 0} onclick={second}>
      {#if ending}<RotateCcw />Run again{:else}<Zap />Crash{/if}
    </button>
  {/snippet}
</Lane>

<style>
  ol {
    display: flex;
    flex: none;
    margin: 0 0.8125rem 0.375rem 0.625rem;
  }

  li {
    flex: auto;
    margin-right: -0.1875rem;
    padding: 0.125rem 0;
    background: var(--hover);
    clip-path: polygon(0 0, calc(100% - 0.375rem) 0, 100% 50%, calc(100% - 0.375rem) 100%, 0 100%, 0.375rem 50%);
    color: var(--ink-soft);
    font-size: var(--text-small);
    text-align: center;
  }

  li[aria-current] {
    background: var(--own);
    color: var(--surface);
    font-weight: 650;
  }

  .log {
    display: grid;
    flex: 1;
    align-content: start;
    gap: 0.375rem;
    min-height: 0;
    padding: 0.125rem 0.625rem 0.5rem;
    overflow: hidden auto;
  }
</style>
