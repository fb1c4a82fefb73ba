<!-- Files as squares, whose area follows their size. -->
<script lang="ts">
  import type { FileStack } from '../../inspect/api/preview';
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import { sumOf } from '../../spec/collections';
  import { range } from '../common/numbers';
  import { FILE_KINDS } from '../inspect/file-kinds';

  /** `largest` is the size of the largest file in the whole picture. */
  const { stacks, largest }: { stacks: FileStack[]; largest: number } = $props();
  const MOST_SQUARES = 120;
  const FATES = { kept: 'kept', removed: 'to go', added: 'new' };

  const total = $derived(sumOf(stacks, ({ files }) => files));
  const drawn = $derived(
    stacks.map((stack) => ({ ...stack, squares: Math.ceil(stack.files * Math.min(1, MOST_SQUARES / total)) })),
  );
  const hidden = $derived(total - sumOf(drawn, ({ squares }) => squares));
</script>

<div aria-hidden="true">
  {#each drawn as { kind, fate, files, bytes, squares }, index (index)}
    {const { label, colour } = $derived(FILE_KINDS[kind])}
    {#each range(0, squares) as square (square)}
      <i
        class={fate}
        style:color={colour}
        style:width="{Math.max(0.5, 1.625 * Math.sqrt(bytes / files / largest))}rem"
        title="{plural(files, label.toLowerCase())} of about {formatBytes(bytes / files)}, {FATES[fate]}"
      ></i>
    {/each}
  {/each}
  {#if hidden > 0}<span class="soft">+{formatCount(hidden)}</span>{/if}
</div>

<style>
  div {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px;
  }

  i {
    flex: none;
    aspect-ratio: 1;
    border: 1px solid;
    border-radius: 2px;
  }

  .kept {
    border-color: transparent;
    background: color-mix(in srgb, currentColor 30%, transparent);
  }

  .removed {
    background: linear-gradient(135deg, transparent calc(50% - 0.5px), currentColor 0 calc(50% + 0.5px), transparent 0);
  }

  .added {
    background: currentColor;
  }

  span {
    margin-left: 0.25rem;
  }
</style>
