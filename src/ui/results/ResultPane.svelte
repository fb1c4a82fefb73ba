<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import Square from '@lucide/svelte/icons/square';
  import type { Snippet } from 'svelte';
  import Berg from '../common/Berg.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import type { Tab } from '../editor/tabs.svelte';
  import ResultRows from './ResultRows.svelte';
  import StatusLine from './StatusLine.svelte';

  interface Props {
    tab: Tab;
    /** Moves the cursor to an offset in the tab's text. */
    onlocate: (offset: number) => void;
    /** Shown until something has run. */
    empty: Snippet;
  }

  const { tab, onlocate, empty }: Props = $props();
  let rows = $state<ResultRows>();

  const run = $derived(tab.finished);
  const meter = $derived(tab.running?.meter);
  const percent = $derived(meter?.filesPlanned ? Math.round((100 * meter.filesRead) / meter.filesPlanned) : undefined);
</script>

<section class="panel" aria-labelledby="result-title">
  {#if tab.running}
    <div class="progress" role="progressbar" aria-label="Files read" aria-valuenow={percent}>
      <div class={{ unknown: !percent }} style:width="{percent || 30}%"></div>
    </div>
  {/if}
  <div class="panel-bar">
    <h2 id="result-title" class="caption">Result</h2>
    {#if rows}
      <button class="button quiet push" title="Copy all rows, for a spreadsheet" onclick={rows.copyAll}>
        <Copy />Copy
      </button>
    {/if}
  </div>
  <div class="body" aria-busy={!!tab.running}>
    {#if run?.error?.code === 'CANCELLED'}
      <p class="outcome soft"><Square />{run.error.message}</p>
    {:else if run?.error}
      <div class="scroll">
        <ErrorNotice error={run.error}>
          {#if tab.fault}
            {const { from, line, column } = $derived(tab.fault)}
            <button class="place" onclick={() => onlocate(from)}>Line {line}, column {column}</button>
          {/if}
        </ErrorNotice>
      </div>
    {:else if run?.result && run.pages && run.result.columns.length > 0}
      {#key run}<ResultRows bind:this={rows} columns={run.result.columns} pages={run.pages} />{/key}
    {:else if run?.result}
      <p class="outcome"><Check color="var(--good)" />{run.result.message ?? 'The statement succeeded.'}</p>
    {:else if tab.running}
      <div class="waiting"><Berg /></div>
    {:else}
      <div class="scroll">{@render empty()}</div>
    {/if}
  </div>
  <StatusLine run={tab.running ?? run} />
</section>

<style>
  section {
    position: relative;
    flex: 1;
  }

  .body {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  /* The delay keeps quick statements from flickering. */
  .body[aria-busy='true']:not(:has(.waiting)) {
    opacity: 0.45;
    transition: opacity 0.2s 0.25s;
  }

  .scroll {
    padding: 0 0.875rem 0.875rem;
    overflow-y: auto;
  }

  .outcome {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    margin: 0 0.875rem;
    padding: 0.75rem 0.875rem;
    border-radius: 0.625rem;
    background: var(--surface-soft);
    overflow-wrap: anywhere;
  }

  .place {
    margin-left: auto;
    font-size: var(--text-small);
    text-decoration: underline;
    text-underline-offset: 0.2em;
    outline-offset: 2px;
  }

  .waiting {
    --ice-lit: light-dark(#e3f3fb, #e4f5fc);
    width: 5rem;
    margin: auto;
  }

  .progress {
    position: absolute;
    inset: 0 0 auto;
    height: 3px;
  }

  .progress div {
    height: 100%;
    background: linear-gradient(90deg, var(--accent), var(--good));
    transition: width 0.2s;
  }

  .unknown {
    translate: -100%;
    animation: drift 1.3s 0.25s ease-in-out infinite;
  }

  @keyframes drift {
    to {
      translate: 340%;
    }
  }
</style>
