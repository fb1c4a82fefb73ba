<!-- What only a scratch warehouse can do. It looks unlike anything that Iceberg does. -->
<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import Eraser from '@lucide/svelte/icons/eraser';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import { DAY_MS } from '../../spec/amounts';
  import { formatInstant } from '../common/format';
  import type { Playing } from './playing.svelte';

  const { playing }: { playing: Playing } = $props();
  const nowMs = $derived(playing.scratch.state?.nowMs);
</script>

<div role="group" aria-label="Scratch warehouse">
  <button
    class="button quiet"
    title="Erase the last change from the whole warehouse"
    disabled={!playing.canUndo}
    onclick={() => playing.undo()}
  >
    <Eraser />Undo
  </button>
  <button class="button quiet" title="Reset the warehouse, and go to step 1" onclick={() => playing.go(0)}>
    <RotateCcw />Restart
  </button>
  <button class="button quiet" title="Move the lesson's clock forward" onclick={() => playing.wait(DAY_MS)}>
    <Clock /><time>{nowMs === undefined ? '' : formatInstant(nowMs).slice(0, 10)}</time><strong>+1 day</strong>
  </button>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    margin-left: auto;
    border: 1px dashed var(--amber);
    border-radius: 0.625rem;
    background: var(--warm-soft);
  }

  .button.quiet {
    color: var(--warm);
  }

  time {
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
    font-weight: 450;
  }

  strong {
    font-weight: inherit;
  }

  @media (max-width: 560px) {
    div {
      flex: 1;
      justify-content: space-evenly;
      order: 1;
      min-width: 100%;
    }
  }
</style>
