<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { redactSecrets } from '../../sql/redact';
  import CatalogTree from '../catalog/CatalogTree.svelte';
  import { allTables } from '../catalog/names';
  import Dialog from '../common/Dialog.svelte';
  import { MOD } from '../common/keys';
  import Lazy from '../common/Lazy.svelte';
  import Splitter from '../common/Splitter.svelte';
  import EditorPane from '../editor/EditorPane.svelte';
  import { sessionKnowledge } from '../editor/knowledge';
  import ExampleList from '../examples/ExampleList.svelte';
  import { handoff } from '../handoff/handoff.svelte';
  import HistoryPanel from '../history/HistoryPanel.svelte';
  import OpenTableDialog from '../open/OpenTableDialog.svelte';
  import ResultPane from '../results/ResultPane.svelte';
  import { presenter } from '../share/presenter.svelte';
  import TablePanel from '../table/TablePanel.svelte';
  import StorageWatch from '../warehouse/StorageWatch.svelte';
  import { warehouse } from '../warehouse/warehouse.svelte';
  import { rememberedLayout } from './layout.svelte';
  import FileDrop from '../viewer/FileDrop.svelte';
  import Overlays from './Overlays.svelte';
  import TopBar from './TopBar.svelte';
  import type { Workbench } from './workbench.svelte';

  const { bench }: { bench: Workbench } = $props();
  const LOW_EDITOR = 14;
  const layout = $state(rememberedLayout());
  const knowledge = $derived(sessionKnowledge(bench.session, bench.catalog));
  const inspecting = $derived(bench.inspection.view !== undefined);
  const hasRemote = $derived(
    bench.catalog.scope.catalogs.length > 1 || allTables(bench.catalog.scope).some(({ source }) => source),
  );
  // A presenter may bring the table panel back, which leaves the remembered layout as it is.
  let tableShown = $derived(layout.tableShown && !presenter.on);
  let usualEditorHeight = 2 * LOW_EDITOR;
  let editor: EditorPane;
  let drop: FileDrop;

  // The table panel follows the statement whose result is in view. One that starts unasked leaves the user's pick alone.
  const shownSql = $derived((bench.tabs.active.running ?? bench.tabs.active.finished)?.sql);
  $effect(() => {
    if (shownSql) untrack(() => bench.tabs.active.running?.unasked || bench.selectMentioned(shownSql));
  });

  // The catalog gives a new entry after every statement and every change from elsewhere.
  $effect(() => {
    void bench.selected;
    untrack(() => bench.inspectSoon());
  });

  function showTable(shown: boolean): void {
    if (presenter.on) tableShown = shown;
    else layout.tableShown = shown;
  }

  function enlarge(enlarged: boolean): void {
    if (enlarged) usualEditorHeight = layout.editorHeight;
    layout.editorHeight = enlarged ? LOW_EDITOR : usualEditorHeight;
  }

  async function edit(sql?: string): Promise<void> {
    bench.inspection.close();
    if (sql !== undefined) bench.tabs.open(sql);
    await tick();
    await editor.focus();
  }
</script>

<svelte:window onpagehide={() => bench.flush()} />
<svelte:document onvisibilitychange={() => bench.flush()} />

<div class="workbench">
  <button class="skip button primary" onclick={() => edit()}>Skip to the editor</button>
  <TopBar {bench} onchoosefile={() => drop.choose()} bind:tableShown={() => tableShown, showTable} />
  {#if warehouse.bench === bench}<StorageWatch {bench} />{/if}
  <main>
    {#if !presenter.on}
      <div class="column side" style:--size="{layout.sidebarWidth}vw">
        <div class="slot" style:--size="{layout.catalogHeight}dvh">
          <CatalogTree catalog={bench.catalog} selected={bench.selected} onpick={(table) => bench.pick(table)} />
        </div>
        <Splitter label="Height of the catalog" axis="y" min={15} max={80} bind:size={layout.catalogHeight} />
        <HistoryPanel history={bench.history} onpick={edit} />
      </div>
      <Splitter label="Width of the catalog" axis="x" min={12} max={35} bind:size={layout.sidebarWidth} />
    {/if}
    {#if inspecting}
      <div class="column centre"><Lazy load={() => import('../inspect/Explorer.svelte')} props={{ bench }} /></div>
    {/if}
    <div class="column centre" hidden={inspecting}>
      <div class="slot" style:--size="{layout.editorHeight}dvh">
        <EditorPane
          bind:this={editor}
          tabs={bench.tabs}
          {knowledge}
          onhandoff={hasRemote ? (sql) => (handoff.sql = sql) : undefined}
          onrun={(tab, range) => bench.run(tab, range)}
        />
      </div>
      <Splitter label="Height of the editor" axis="y" min={LOW_EDITOR} max={70} bind:size={layout.editorHeight} />
      <ResultPane
        {bench}
        bind:enlarged={() => layout.editorHeight <= LOW_EDITOR, enlarge}
        tab={bench.tabs.active}
        onlocate={(offset) => editor.focus(offset)}
      >
        {#snippet empty()}
          <p class="soft">
            <kbd>{MOD}</kbd> <kbd>Enter</kbd> runs the statement at the cursor. Or start from an example:
          </p>
          <ExampleList onpick={(example) => bench.runExample(example)} />
        {/snippet}
      </ResultPane>
    </div>
    {#if tableShown && !inspecting}
      <Splitter label="Width of the table panel" axis="x" min={16} max={45} reverse bind:size={layout.tableWidth} />
      <div class="column side table" style:--size="{layout.tableWidth}vw">
        <TablePanel {bench} />
      </div>
    {/if}
  </main>
  {#if tableShown || inspecting}
    <section class="panel strip" aria-label="Table history">
      {#if bench.selected}
        <Lazy load={() => import('../snapshots/HistoryStrip.svelte')} props={{ bench }} />
      {:else}
        <p class="soft">A table's snapshots, branches and tags show here.</p>
      {/if}
    </section>
  {/if}
</div>

<FileDrop bind:this={drop} {bench} />
<Overlays {bench} />

{#if bench.openRequest}
  <OpenTableDialog {bench} request={bench.openRequest} onclose={() => (bench.openRequest = undefined)} />
{:else if bench.opening}
  <Dialog title="Opening the linked table…" onclose={() => bench.opening?.cancel()}>
    <pre class="soft">{redactSecrets(bench.opening.sql)}</pre>
  </Dialog>
{/if}

<style>
  .workbench {
    display: flex;
    flex-direction: column;
    height: calc(100dvh - var(--banner, 0px));
    padding: 0 var(--gap) var(--gap);
    background:
      radial-gradient(34rem 6rem at 62% -1rem, var(--aurora), transparent),
      linear-gradient(var(--sky-high), var(--ground) 16rem);
  }

  .skip {
    position: absolute;
    top: 0.6875rem;
    z-index: 5;
  }

  .skip:not(:focus) {
    translate: 0 -5rem;
  }

  main {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  .column,
  .slot {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }

  .side,
  .slot {
    flex: 0 0 var(--size);
  }

  .centre {
    flex: 1;
  }

  .centre[hidden] {
    display: none;
  }

  .strip {
    flex: 0 0 4.125rem;
    margin-top: var(--gap);
  }

  .strip > p {
    margin: auto;
  }

  pre {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  /* An upright tablet keeps the catalog beside the editor, and the table panel goes below both. */
  @media (max-width: 860px) {
    .workbench {
      height: auto;
      min-height: calc(100dvh - var(--banner, 0px));
    }

    main {
      flex: none;
      flex-wrap: wrap;
      gap: var(--gap);
    }

    main > :global([role='separator']) {
      display: none;
    }

    .column {
      height: max(26rem, 100dvh - 11.5rem - var(--banner, 0px));
    }

    .side {
      flex-basis: 11.5rem;
    }

    .table {
      flex-basis: 100%;
      order: 1;
      height: auto;
      max-height: 90dvh;
    }
  }

  @media (max-width: 600px) {
    .column {
      flex-basis: 100%;
    }

    .centre {
      order: -1;
    }
  }
</style>
