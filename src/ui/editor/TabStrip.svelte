<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import { stepIndex } from '../common/keys';
  import type { Tab, Tabs } from './tabs.svelte';

  const { tabs, panelId, onadd }: { tabs: Tabs; panelId: string; onadd: () => void } = $props();
  let list: HTMLElement;

  const activeButton = (): HTMLElement | undefined => list.querySelectorAll('button')[tabs.all.indexOf(tabs.active)];

  $effect(() => {
    const button = activeButton();
    if (button) list.scrollLeft = button.offsetLeft + button.offsetWidth / 2 - list.clientWidth / 2;
  });

  async function onkeydown(event: KeyboardEvent, index: number): Promise<void> {
    const next = stepIndex(event.key, index, tabs.all.length, 'x');
    if (next !== undefined) tabs.select(tabs.all[next]);
    else if (event.key === 'Delete') tabs.close(tabs.all[index]);
    else return;
    event.preventDefault();
    await tick();
    activeButton()?.focus();
  }

  function onclick(event: MouseEvent, tab: Tab): void {
    if ((event.target as Element).closest('.close')) tabs.close(tab);
    else tabs.select(tab);
  }
</script>

<div bind:this={list} class="tabs" role="tablist" aria-label="Scripts">
  {#each tabs.all as tab, index (tab)}
    <button
      role="tab"
      class={{ scratch: tab.scratch, running: tab.running }}
      tabindex={tab === tabs.active ? 0 : -1}
      aria-selected={tab === tabs.active}
      aria-controls={panelId}
      aria-keyshortcuts="Delete"
      onclick={(event) => onclick(event, tab)}
      onkeydown={(event) => onkeydown(event, index)}
    >
      <span class="clip">{tab.title}</span>
      <span class="close" title="Close" aria-hidden="true"><X /></span>
    </button>
  {/each}
</div>
<button class="button icon" aria-label="New tab" title="New tab" onclick={onadd}><Plus /></button>

<style>
  .tabs {
    position: relative;
    display: flex;
    align-self: stretch;
    min-width: 0;
    overflow-x: auto;
    scrollbar-width: none;
  }

  [role='tab'] {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    min-width: 6rem;
    max-width: 14rem;
    padding: 0 0.375rem 0 0.875rem;
    color: var(--ink-soft);
    font-weight: 500;
  }

  [role='tab']:hover {
    color: var(--ink);
  }

  [role='tab'][aria-selected='true'] {
    flex: none;
    color: var(--ink);
    box-shadow: inset 0 -2px var(--accent);
  }

  .scratch .clip {
    padding-right: 0.125rem;
    font-style: italic;
  }

  .running[aria-selected='false'] {
    box-shadow: inset 0 -2px var(--good);
  }

  .close {
    display: grid;
    margin-left: auto;
    padding: 0.25rem;
    border-radius: 0.3125rem;
    color: var(--ink-soft);
    font-size: 0.6875rem;
    opacity: 0;
  }

  :is([aria-selected='true'], [role='tab']:hover) .close {
    opacity: 1;
  }

  .close:hover {
    background: var(--selected);
  }

  /* A finger would hit it unseen. */
  @media (pointer: coarse) {
    [aria-selected='false'] .close {
      visibility: hidden;
    }
  }
</style>
