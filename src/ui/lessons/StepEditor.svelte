<script lang="ts">
  import { onMount } from 'svelte';
  import { sessionKnowledge } from '../editor/knowledge';
  import { SqlEditor } from '../editor/sql-editor';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, onrun }: { bench: Workbench; onrun: () => void } = $props();
  const tab = $derived(bench.tabs.active);
  let parent: HTMLElement;
  let editor = $state.raw<SqlEditor>();

  onMount(() => {
    editor = new SqlEditor(parent, {
      knowledge: sessionKnowledge(bench.session, bench.catalog),
      onEdit: (text) => bench.tabs.edit(tab, text),
      onSelect: () => {},
      run: () => onrun(),
      runAll: () => onrun(),
      cancel() {
        tab.running?.cancel();
        return tab.running !== undefined;
      },
    });
    return () => editor?.destroy();
  });

  $effect(() => editor?.show(tab, tab.text, tab.fault));

  export function focus(offset?: number): void {
    editor?.focus(offset);
  }
</script>

<div bind:this={parent}></div>

<style>
  div {
    flex: none;
    overflow: hidden;
    border: 1px solid var(--line-strong);
    border-radius: 0.625rem;
    background: var(--surface-soft);
  }

  div:focus-within {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }

  div :global(.cm-editor .cm-gutters) {
    display: none !important;
  }

  div :global(.cm-editor .cm-content) {
    padding-block: 0.5rem;
    line-height: 1.5;
  }
</style>
