<script lang="ts">
  import FastForward from '@lucide/svelte/icons/fast-forward';
  import Play from '@lucide/svelte/icons/play';
  import Server from '@lucide/svelte/icons/server';
  import Square from '@lucide/svelte/icons/square';
  import { onMount, tick } from 'svelte';
  import { splitStatements, type StatementRange } from '../../sql/split';
  import { MOD } from '../common/keys';
  import type { SqlEditor } from './sql-editor';
  import type { Knowledge } from './suggestions';
  import TabStrip from './TabStrip.svelte';
  import type { Tab, Tabs } from './tabs.svelte';

  interface Props {
    tabs: Tabs;
    knowledge: Knowledge;
    onrun: (tab: Tab, range?: StatementRange) => void;
    /** Absent where there is no table that Spark could reach. */
    onhandoff?: (sql: string) => void;
  }

  const { tabs, knowledge, onrun, onhandoff }: Props = $props();
  const id = $props.id();
  let parent: HTMLElement;
  let editor = $state.raw<SqlEditor>();
  let unloadable = $state(false);
  let hasSelection = $state(false);

  const tab = $derived(tabs.active);
  const busy = $derived(tab.running !== undefined && !tab.running.unasked);
  const statements = $derived(splitStatements(tab.text));

  onMount(() => {
    import('./sql-editor').then(
      ({ SqlEditor }) => {
        editor = new SqlEditor(parent, {
          knowledge,
          onEdit: (text) => tabs.edit(tab, text),
          onSelect: (selected) => (hasSelection = selected),
          run,
          runAll,
          cancel,
        });
      },
      () => (unloadable = true),
    );
    return () => editor?.destroy();
  });

  $effect(() => editor?.show(tab, tab.text, tab.fault));

  export async function focus(offset?: number): Promise<void> {
    await tick();
    editor?.focus(offset);
  }

  function rangeToRun(): StatementRange | undefined {
    return editor ? editor.rangeToRun() : statements[0];
  }

  function run(): void {
    const range = rangeToRun();
    if (range && !busy) onrun(tab, range);
  }

  function handOff(): void {
    const range = rangeToRun();
    if (range) onhandoff?.(tab.text.slice(range.start, range.end));
  }

  function runAll(): void {
    if (statements.length > 0 && !busy) onrun(tab);
  }

  function cancel(): boolean {
    if (busy) tab.running?.cancel();
    return busy;
  }

  function add(): void {
    tabs.add();
    void focus();
  }
</script>

<section class="panel" aria-label="Editor">
  <div class="panel-bar">
    <TabStrip {tabs} panelId={id} onadd={add} />
    <span class="push"></span>
    {#if onhandoff}
      <button class="button icon" aria-label="Run on Spark" title="Run on Spark…" onclick={handOff}><Server /></button>
    {/if}
    {#if statements.length > 1}
      <button class="button quiet" title="Run every statement ({MOD}+Shift+Enter)" onclick={runAll}>
        <FastForward />Run all
      </button>
    {/if}
    <!-- One button, so that the focus stays put when a run starts and ends. -->
    <button
      class={['button run', { primary: !busy }]}
      title={busy ? 'Cancel (Esc)' : `Run the selection, or the statement at the cursor (${MOD}+Enter)`}
      disabled={statements.length === 0 && !busy}
      onclick={(event) => event.detail < 2 && (cancel() || run())}
    >
      {#if busy}<Square />Cancel{:else}<Play fill="currentColor" />{hasSelection ? 'Run selection' : 'Run'}{/if}
    </button>
  </div>
  <div {id} class="script" role="tabpanel" aria-label={tab.title}>
    {#if unloadable}<p role="alert">The editor could not be loaded. Check the connection and reload the page.</p>{/if}
    {#if !editor}<pre>{tab.text}</pre>{/if}
    <div bind:this={parent} class="view"></div>
  </div>
</section>

<style>
  section {
    flex: 1;
  }

  section:has(:global(.cm-focused)) {
    border-color: color-mix(in srgb, var(--accent) 55%, var(--line));
  }

  .panel-bar {
    height: 2.75rem;
    padding: 0 0.4375rem 0 0;
    border-bottom: 1px solid var(--line);
  }

  .run {
    min-width: 5.5rem;
  }

  .run :global(.lucide) {
    font-size: 0.6875rem;
  }

  .script {
    flex: 1;
    min-height: 0;
  }

  .view {
    height: 100%;
  }

  p {
    padding: 0.375rem 0.875rem;
    background: var(--bad-soft);
  }

  pre {
    padding: 0.625rem 0.75rem 0 3.25rem;
    font: var(--text) / 1.65 var(--mono);
    white-space: pre-wrap;
  }
</style>
