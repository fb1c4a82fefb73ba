<script lang="ts">
  import { drag } from './drag';
  import { clamp } from './numbers';

  interface Props {
    label: string;
    /** The pane's share of the window along `axis`, in percent. */
    size: number;
    min: number;
    max: number;
    axis: 'x' | 'y';
    /** Whether the pane comes after the splitter. */
    reverse?: boolean;
  }

  let { label, size = $bindable(), min, max, axis, reverse = false }: Props = $props();

  function resize(from: number, by: number): void {
    size = clamp(from + (reverse ? -by : by), min, max);
  }

  function onpointerdown(event: PointerEvent): void {
    const from = size;
    drag(event, (dx, dy) => resize(from, 100 * (axis === 'x' ? dx / innerWidth : dy / innerHeight)));
  }

  function onkeydown(event: KeyboardEvent): void {
    const index = (axis === 'x' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown']).indexOf(event.key);
    if (index < 0) return;
    event.preventDefault();
    resize(size, index === 0 ? -2 : 2);
  }
</script>

<!-- A separator that takes focus is a widget in ARIA, which Svelte's check does not know. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class="splitter {axis}"
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation={axis === 'x' ? 'vertical' : 'horizontal'}
  aria-valuenow={Math.round(size)}
  aria-valuemin={min}
  aria-valuemax={max}
  {onpointerdown}
  {onkeydown}
></div>

<style>
  .splitter {
    display: grid;
    flex: 0 0 var(--gap);
    place-items: center;
    outline: none;
    touch-action: none;
  }

  .splitter::after {
    content: '';
    border-radius: 2px;
    transition: background 0.15s;
  }

  .x {
    cursor: col-resize;
  }

  .y {
    cursor: row-resize;
  }

  .x::after {
    width: 3px;
    height: 4rem;
  }

  .y::after {
    width: 4rem;
    height: 3px;
  }

  .splitter:is(:hover, :active, :focus-visible)::after {
    background: var(--accent);
  }

  /* A finger has no hover to find it by, and is wider than the gap. */
  @media (pointer: coarse) {
    .splitter::before {
      content: '';
      z-index: 2;
      grid-area: 1 / 1;
      width: 4rem;
      height: 1.5rem;
      margin: -0.5rem;
    }

    .x::before {
      width: 1.5rem;
      height: 4rem;
    }

    .splitter::after {
      grid-area: 1 / 1;
      background: var(--line-strong);
    }
  }
</style>
