<script lang="ts" generics="P extends Page<unknown>">
  import type { Snippet } from 'svelte';
  import type { Page } from '../../inspect/api/common';
  import type { Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';

  interface Props {
    paged: Paged<P>;
    /** Plural, such as `files`. */
    noun: string;
    /** The heading cells. */
    head: Snippet;
    row: Snippet<[P['items'][number]]>;
  }

  const { paged, noun, head, row }: Props = $props();
</script>

<Loaded load={paged.load}>
  {#snippet children({ items })}
    {#if items.length === 0}
      <p class="soft small">No {noun}.</p>
    {:else}
      <table aria-label={noun}>
        <thead><tr>{@render head()}</tr></thead>
        <tbody>
          {#each items as item (item)}{@render row(item)}{/each}
        </tbody>
      </table>
    {/if}
  {/snippet}
</Loaded>
<Pager {paged} {noun} />
