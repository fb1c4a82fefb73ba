<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronsDown from '@lucide/svelte/icons/chevrons-down';
  import ChevronsUp from '@lucide/svelte/icons/chevrons-up';
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import Square from '@lucide/svelte/icons/square';
  import { type Snippet, untrack } from 'svelte';
  import Berg from '../common/Berg.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import Lazy from '../common/Lazy.svelte';
  import type { Tab } from '../editor/tabs.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import ResultRows from './ResultRows.svelte';
  import ResultTabs, { type ResultView } from './ResultTabs.svelte';
  import StatusLine from './StatusLine.svelte';

  interface Props {
    bench: Workbench;
    tab: Tab;
    /** Whether the editor above has shrunk to leave it more room. */
    enlarged: boolean;
    /** Moves the cursor to an offset in the tab's text. */
    onlocate: (offset: number) => void;
    /** Shown until something has run. */
    empty: Snippet;
  }

  let { bench, tab, enlarged = $bindable(), onlocate, empty }: Props = $props();
  const panelId = $props.id();
  let rows = $state<ResultRows>();

  const run = $derived(tab.finished);
  let view = $state<ResultView>('Rows');
  const meter = $derived(tab.running?.meter);
  const { done, total } = $derived(meter?.work ?? { done: meter?.filesRead ?? 0, total: meter?.filesPlanned ?? 0 });
  const percent = $derived(total > 0 ? Math.min(100, Math.round((100 * done) / total)) : undefined);
  const preview = $derived(run?.result?.preview);
  const hasRows = $derived(!preview && Boolean(run?.result?.columns.length));
  let exporting = $state(false);

  // A view stays while one script is tuned and run again. Another script, or an error, comes first.
  $effect.pre(() => {
    void tab;
    view = 'Rows';
  });
  $effect.pre(() => {
    if (run?.error || (!hasRows && untrack(() => view) === 'Chart')) view = 'Rows';
  });
  $effect.pre(() => {
    if (preview) view = 'Dry run';
    else if (untrack(() => view) === 'Dry run') view = 'Rows';
  });
</script>

<section class="panel" aria-labelledby="result-title">
  {#if tab.running}
    <div class="progress" role="progressbar" aria-label={meter?.work?.label ?? 'Files read'} aria-valuenow={percent}>
      <div class={{ unknown: !percent }} style:width="{percent || 30}%"></div>
    </div>
  {/if}
  <div class={['panel-bar', { tabbed: run }]}>
    <h2 id="result-title" class={run ? 'visually-hidden' : 'caption'}>Result</h2>
    {#if run}<ResultTabs bind:view {panelId} isDryRun={preview !== undefined} {hasRows} />{/if}
    <span class="push"></span>
    {#if rows}
      <button class="button icon" aria-label="Copy" title="Copy all rows, for a spreadsheet" onclick={rows.copyAll}>
        <Copy />
      </button>
    {/if}
    {#if hasRows}
      <button
        class="button icon"
        aria-label="Export the rows"
        title="Export the rows…"
        onclick={() => (exporting = true)}
      >
        <Download />
      </button>
    {/if}
    <button
      class="button icon"
      aria-label="Enlarge the result"
      title="Enlarge the result"
      aria-pressed={enlarged}
      onclick={() => (enlarged = !enlarged)}
    >
      {#if enlarged}<ChevronsDown />{:else}<ChevronsUp />{/if}
    </button>
  </div>
  <div id={panelId} class="body" role={run && 'tabpanel'} aria-label={run && view} aria-busy={!!tab.running}>
    {#if view === 'Dry run'}
      {#if preview}{#key preview}<Lazy
            load={() => import('../preview/PreviewTab.svelte')}
            props={{ bench, preview }}
          />{/key}{/if}
    {:else if run?.result && view === 'Chart'}
      {#key run}
        <Lazy
          load={() => import('../chart/ChartTab.svelte')}
          props={{ session: bench.session, runId: run.id, columns: run.result.columns, rowCount: run.result.rowCount }}
        />
      {/key}
    {:else if run && view !== 'Rows'}
      {#key run}<Lazy load={() => import('./RunReport.svelte')} props={{ bench, runId: run.id, view }} />{/key}
    {:else if run?.error?.code === 'CANCELLED'}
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

{#if exporting && run?.result}
  <Lazy
    load={() => import('./ExportDialog.svelte')}
    props={{
      session: bench.session,
      runId: run.id,
      rowCount: run.result.rowCount,
      name: tab.title,
      onclose: () => (exporting = false),
    }}
  />
{/if}

<style>
  section {
    position: relative;
    flex: 1;
  }

  .tabbed {
    padding-left: 0;
  }

  .tabbed + .body:not(:has(:global([role='grid']))) {
    border-top: 1px solid var(--line);
  }

  .tabbed + .body .scroll {
    padding-top: 0.75rem;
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
    margin: 0.75rem 0.875rem;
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
