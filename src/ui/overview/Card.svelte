<script lang="ts">
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import type { Snippet } from 'svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  interface Props {
    bench: Workbench;
    title: string;
    /** A statement that gives the same answer. */
    sql?: string;
    children: Snippet;
  }

  const { bench, title, sql, children }: Props = $props();
</script>

<section aria-label={title}>
  <div>
    <h3 class="caption">{title}</h3>
    {#if sql}
      <button
        class="button quiet push"
        aria-label="{title} in SQL"
        title={sql}
        onclick={() => bench.runSql(sql, title)}
      >
        <SquareTerminal />SQL
      </button>
    {/if}
  </div>
  {@render children()}
</section>

<style>
  section {
    padding: 0.25rem 0.875rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: 0.625rem;
    overflow-wrap: anywhere;
  }

  div {
    display: flex;
    align-items: center;
    height: 1.875rem;
    margin-right: -0.5rem;
  }
</style>
