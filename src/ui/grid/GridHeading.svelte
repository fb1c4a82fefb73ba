<script lang="ts">
  import type { ResultColumn } from '../../session/api';
  import { drag } from '../common/drag';
  import { isNumeric, shortTypeText, typeText } from '../common/type-text';

  interface Props {
    column: ResultColumn;
    index: number;
    width: number;
    onresize: (width: number) => void;
  }

  const { column, index, width, onresize }: Props = $props();

  function onpointerdown(event: PointerEvent): void {
    const from = width;
    drag(event, (dx) => onresize(from + dx));
  }
</script>

<div
  class={['heading', { numeric: isNumeric(column.type) }]}
  role="columnheader"
  aria-colindex={index + 2}
  title="{column.name}: {typeText(column.type)}"
  style:width="{width}px"
>
  <span class="name clip">{column.name}</span>
  <span class="type clip">{shortTypeText(column.type)}</span>
  <span class="handle" aria-hidden="true" {onpointerdown}></span>
</div>

<style>
  .heading {
    position: relative;
    display: grid;
    align-content: center;
    padding: 0 0.75rem;
    line-height: 1.3;
  }

  .numeric {
    text-align: right;
  }

  .name {
    font-weight: 600;
  }

  .type {
    color: var(--ink-soft);
    font-size: 0.6875rem;
  }

  .handle {
    position: absolute;
    inset: 0.5rem 0 0.5rem auto;
    width: 0.5rem;
    border-right: 1px solid var(--line);
    cursor: col-resize;
    touch-action: none;
  }

  .handle:hover {
    border-right: 2px solid var(--accent);
  }

  @media (pointer: coarse) {
    .handle {
      width: 1.25rem;
    }
  }
</style>
