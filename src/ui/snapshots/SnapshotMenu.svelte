<script lang="ts">
  import { tick } from 'svelte';
  import type { SnapshotNode } from '../../inspect/api/history';
  import { arrowKeys } from '../common/keys';
  import Lazy from '../common/Lazy.svelte';
  import { clamp } from '../common/numbers';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { snapshotActions, type Action } from './actions';

  const { bench }: { bench: Workbench } = $props();
  let node = $state.raw<SnapshotNode>();
  let action = $state.raw<Action>();
  let menu = $state<HTMLElement>();
  let opener: Element | null = null;

  /** Shows a snapshot's menu beside `anchor`. */
  export async function open(snapshot: SnapshotNode, anchor: Element): Promise<void> {
    opener = document.activeElement;
    node = snapshot;
    await tick();
    if (!menu) return;
    menu.showPopover();
    const { left, top, bottom } = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = menu;
    menu.style.left = `${clamp(left, 8, innerWidth - width - 8)}px`;
    menu.style.top = `${Math.max(8, bottom + height + 8 < innerHeight ? bottom + 4 : top - height - 4)}px`;
    menu.querySelector('button')?.focus();
  }

  function close(): void {
    if (opener instanceof HTMLElement) opener.focus();
    node = undefined;
  }

  const items = $derived.by(() => {
    const { inspection, selected } = bench;
    const { overview } = inspection;
    if (!node || !overview || !selected) return [];
    const { snapshotId, parentId, parent } = node;
    const currentId = overview.current?.snapshotId;
    const query = (): void => {
      inspection.close();
      bench.preview(selected, snapshotId);
    };
    const items = [{ text: 'Query its rows', run: query }];
    if (parent || parentId === undefined) {
      items.push({ text: 'Compare with its parent', run: () => inspection.compare(parentId ?? null, snapshotId) });
    }
    if (currentId !== undefined && currentId !== snapshotId) {
      items.push({ text: 'Compare with current', run: () => inspection.compare(snapshotId, currentId) });
    }
    const changes = overview.readOnly ? [] : snapshotActions(overview, node);
    return [...items, ...changes.map((change) => ({ text: `${change.title}…`, run: () => void (action = change) }))];
  });

  function choose(run: () => void): void {
    close();
    run();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' && event.key !== 'Tab') return;
    event.preventDefault();
    close();
  }

  function onfocusout({ relatedTarget }: FocusEvent): void {
    if (!menu?.contains(relatedTarget as Node | null)) node = undefined;
  }
</script>

{#if node}
  <div
    bind:this={menu}
    popover="manual"
    role="menu"
    tabindex="-1"
    aria-label="Snapshot {node.label}"
    {onkeydown}
    {onfocusout}
    {@attach arrowKeys}
  >
    <p class="caption" aria-hidden="true">{node.label} {node.operation}</p>
    {#each items as { text, run } (text)}
      <button class="clip" role="menuitem" onclick={() => choose(run)}>{text}</button>
    {/each}
    {#if bench.inspection.overview?.readOnly}<p class="soft" aria-hidden="true">This table is read-only.</p>{/if}
  </div>
{/if}
{#if action}
  <Lazy
    load={() => import('../preview/RunDialog.svelte')}
    props={{ bench, ...action, onclose: () => (action = undefined) }}
  />
{/if}

<style>
  div {
    inset: auto;
    width: 15rem;
    max-height: calc(100dvh - 1rem);
    margin: 0;
    padding: 0.25rem;
    border: 1px solid var(--line);
    border-radius: 0.625rem;
    background: var(--surface);
    color: inherit;
    box-shadow: 0 0.5rem 1.5rem #04121f40;
  }

  p,
  button {
    display: block;
    width: 100%;
    padding: 0.3125rem 0.625rem;
    border-radius: var(--radius-small);
  }

  button:is(:hover, :focus) {
    background: var(--hover);
  }
</style>
