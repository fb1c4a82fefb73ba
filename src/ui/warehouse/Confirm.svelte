<script lang="ts">
  // Shows a statement, and runs it on the user's word.
  import { onDestroy } from 'svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import type { Run } from '../results/run.svelte';
  import WorkText from '../results/WorkText.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import type { Remedy } from './usage';

  interface Props {
    bench: Workbench;
    remedy: Remedy;
    ondone: (message: string | undefined) => void;
    onback: () => void;
  }

  const { bench, remedy, ondone, onback }: Props = $props();
  let run = $state.raw<Run>();
  const busy = $derived(run !== undefined && !run.error && !run.result);

  onDestroy(() => run?.cancel());

  async function start(): Promise<void> {
    if (busy) return;
    const started = (run = bench.execute(remedy.sql));
    await started.ended;
    if (started.result) ondone(started.result.message ?? 'Done.');
  }
</script>

<div class="confirm" role="group" aria-label={remedy.verb}>
  <p>{remedy.warning}</p>
  <pre>{remedy.sql}</pre>
  {#if run?.error}<ErrorNotice error={run.error} />{/if}
  <div class="buttons">
    {#if busy && run?.meter?.work}<p class="soft clip"><WorkText work={run.meter.work} /></p>{/if}
    <button class="button quiet push" onclick={onback} {@attach (button) => button.focus()}>Cancel</button>
    <button class="button primary" aria-busy={busy} onclick={start}>{remedy.verb}</button>
  </div>
</div>

<style>
  .confirm {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
    padding: 0.75rem 0.875rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface-soft);
    overflow-wrap: anywhere;
  }

  pre {
    color: var(--accent);
    white-space: pre-wrap;
  }

  .buttons {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }
</style>
