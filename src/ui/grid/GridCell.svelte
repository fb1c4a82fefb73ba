<script lang="ts">
  import type { Json, JsonType } from '../../session/api';
  import { isNumeric } from '../common/type-text';
  import { snapshotLabels } from '../snapshots/labels';
  import { cellText } from './cell-text';

  interface Props {
    id: string;
    index: number;
    /** Undefined until its page has arrived. */
    value: Json | undefined;
    type: JsonType;
    width: number;
    selected: boolean;
    active: boolean;
    onselect: (extend: boolean) => void;
    onopen: () => void;
  }

  const { id, index, value, type, width, selected, active, onselect, onopen }: Props = $props();
  const labelOf = snapshotLabels();
  const label = $derived(labelOf(value));
  const text = $derived(value === undefined ? '' : cellText(value, type, { limit: 400 }).replace(/\r?\n/g, '↵'));
</script>

<!-- The grid keeps the focus and points at its active cell, as cells come and go with scrolling. -->
<!-- svelte-ignore a11y_interactive_supports_focus -->
<div
  {id}
  class={['cell', { numeric: isNumeric(type), nested: typeof type !== 'string', null: value === null, active }]}
  role="gridcell"
  aria-colindex={index + 2}
  aria-selected={selected}
  style:width="{width}px"
  onmousedown={(event) => onselect(event.shiftKey)}
  onmouseenter={(event) => event.buttons === 1 && onselect(true)}
  ondblclick={onopen}
>
  {#if label}<span class="chip">{label}</span>{` ${text}`}{:else}{text}{/if}
</div>

<style>
  .chip {
    line-height: 1.4;
  }

  .cell {
    padding: 0 0.75rem;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
  }

  .numeric {
    text-align: right;
  }

  .nested {
    color: var(--violet);
  }

  .null {
    color: var(--ink-soft);
    font-size: 0.6875rem;
    font-style: italic;
    letter-spacing: 0.04em;
  }

  [aria-selected='true'] {
    background: var(--cell-selected, transparent);
  }

  .active {
    outline: 2px solid var(--cell-active, transparent);
    outline-offset: -2px;
  }
</style>
