<script lang="ts">
  import ChevronFirst from '@lucide/svelte/icons/chevron-first';
  import ChevronLast from '@lucide/svelte/icons/chevron-last';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Page } from '../../inspect/api/common';
  import { formatCount } from '../../spec/amounts';
  import { clamp } from '../common/numbers';
  import type { Paged } from './load.svelte';

  /** `noun` is plural, such as `files`. */
  const { paged, noun }: { paged: Paged<Page<unknown>>; noun: string } = $props();
  const { offset, size, total } = $derived(paged);
  const last = $derived(Math.max(0, Math.ceil(total / size) - 1) * size);
  const moves = $derived([
    { name: 'First', icon: ChevronFirst, to: 0 },
    { name: 'Previous', icon: ChevronLeft, to: clamp(offset - size, 0, last) },
    { name: 'Next', icon: ChevronRight, to: clamp(offset + size, 0, last) },
    { name: 'Last', icon: ChevronLast, to: last },
  ]);

  function turn(to: number): void {
    paged.offset = to;
  }
</script>

{#if total > size}
  <div class="pager soft" role="group" aria-label="Pages of {noun}">
    <span>{formatCount(offset + 1)}–{formatCount(Math.min(total, offset + size))} of {formatCount(total)} {noun}</span>
    {#each moves as { name, icon: Icon, to } (name)}
      <button class="button icon" aria-label="{name} page" aria-disabled={to === offset} onclick={() => turn(to)}>
        <Icon />
      </button>
    {/each}
  </div>
{/if}

<style>
  .pager {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: end;
    font-size: var(--text-small);
    font-variant-numeric: tabular-nums;
  }

  span {
    margin-right: 0.375rem;
  }

  [aria-disabled='true'] {
    opacity: 0.35;
    cursor: default;
  }
</style>
