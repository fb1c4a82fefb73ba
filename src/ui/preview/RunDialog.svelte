<!-- Shows the statements behind a button, and then runs them. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { splitStatements } from '../../sql/split';
  import Dialog from '../common/Dialog.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import Report from '../report/Report.svelte';
  import { Run } from '../results/run.svelte';
  import WorkText from '../results/WorkText.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Picture from './Picture.svelte';

  interface Props {
    bench: Workbench;
    title: string;
    /** A function gets the name that the user gave. */
    sql: string | ((name: string) => string);
    effect: string;
    /** What the user must name first. */
    asks?: string;
    /** It may rewrite or delete files: Cancel has the focus, and a first `CALL` is tried with `dry_run`. */
    costly?: boolean;
    onclose: () => void;
  }

  const { bench, title, sql: given, effect, asks, costly = false, onclose }: Props = $props();

  let name = $state('');
  const sql = $derived(typeof given === 'string' ? given : given(name.trim() || 'name'));
  const statements = $derived(splitStatements(sql));

  /** A call that follows other statements cannot be tried before they have run. */
  function startDryRun(): Run | undefined {
    if (!costly || !sql.startsWith('CALL ')) return undefined;
    const script = sql.slice(0, statements[0].end).replace(/\)[\s;]*$/, ', dry_run => true)');
    bench.makeWay();
    const started = new Run(bench.session, { script, start: 0, end: script.length });
    started.release();
    return started;
  }

  const dryRun = startDryRun();
  let run = $state.raw<Run>();
  const running = $derived(run !== undefined && !run.error);
  const waiting = $derived(running ? run : dryRun && !dryRun.result && !dryRun.error ? dryRun : undefined);
  const error = $derived(run ? run.error : dryRun?.error);
  onDestroy(() => dryRun?.cancel());

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (waiting) return;
    const started = (run = bench.execute(sql));
    await started.ended;
    if (started.error) return;
    if (!asks) bench.inspection.select(undefined);
    await bench.catalog.refresh();
    onclose();
  }

  function close(): void {
    if (running) run?.cancel();
    onclose();
  }
</script>

<Dialog {title} width={dryRun ? 56 : 42} onclose={close}>
  <form {onsubmit}>
    {#if asks}
      <label>{asks}<input bind:value={name} required pattern=".*\S.*" spellcheck="false" data-first-focus /></label>
    {/if}
    <pre>{sql}</pre>
    {#if dryRun?.result?.preview}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="picture" role="group" aria-label="Dry run" tabindex="0">
        <Report>
          <Picture preview={dryRun.result.preview} />
          {#if statements.length > 1}<p class="soft small">This shows the first statement alone. {effect}</p>{/if}
        </Report>
      </div>
    {:else}
      <p class="soft">{effect}</p>
    {/if}
    {#if error}<ErrorNotice {error} />{/if}
    <div class="buttons">
      <p class="soft" role="status">
        {#if waiting?.meter?.work}<WorkText work={waiting.meter.work} />
        {:else if waiting}{running ? 'Running…' : 'Trying it without changing anything…'}{/if}
      </p>
      <button type="button" class="button push" onclick={close} data-first-focus={costly || undefined}>Cancel</button>
      <button class="button primary" disabled={waiting !== undefined} data-first-focus>
        Run {statements.length > 1 ? 'statements' : 'statement'}
      </button>
    </div>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
  }

  label {
    display: grid;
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

  .picture {
    max-height: calc(100dvh - 16rem);
    border: 1px solid var(--line);
    border-radius: 0.625rem;
    overflow-y: auto;
  }

  .buttons {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }
</style>
