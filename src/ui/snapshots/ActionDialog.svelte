<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import type { Run } from '../results/run.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import type { Action } from './actions';

  const { bench, action, onclose }: { bench: Workbench; action: Action; onclose: () => void } = $props();
  let name = $state('');
  let run = $state.raw<Run>();
  const running = $derived(run !== undefined && !run.error);
  const sql = $derived(action.sql(name.trim() || 'name'));

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (running) return;
    const started = (run = bench.execute(sql));
    await started.ended;
    if (started.error) return;
    if (!action.asks) bench.inspection.select(undefined);
    await bench.catalog.refresh();
    onclose();
  }

  function close(): void {
    if (running) run?.cancel();
    onclose();
  }
</script>

<Dialog title={action.title} width={34} onclose={close}>
  <form {onsubmit}>
    <p class="soft">{action.effect}</p>
    {#if action.asks}
      <label>
        {action.asks}<input bind:value={name} required pattern=".*\S.*" spellcheck="false" data-first-focus />
      </label>
    {/if}
    <pre>{sql}</pre>
    {#if run?.error}<ErrorNotice error={run.error} />{/if}
    <div class="buttons">
      <button type="button" class="button" onclick={close}>Cancel</button>
      <button class="button primary" data-first-focus>{running ? 'Running…' : 'Run statement'}</button>
    </div>
  </form>
</Dialog>

<style>
  form,
  label {
    display: grid;
    gap: 0.75rem;
  }

  label {
    gap: 0.25rem;
    font-weight: 550;
  }

  pre {
    padding: 0.625rem 0.75rem;
    border-radius: var(--radius-small);
    background: var(--hover);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .buttons {
    display: flex;
    justify-content: end;
    gap: 0.5rem;
  }
</style>
