<script lang="ts">
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import CopyButton from '../common/CopyButton.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  /** `title` names the editor's tab. */
  const { bench, sql, title }: { bench: Workbench; sql: string; title: string } = $props();
</script>

<div class="statement">
  <pre>{sql}</pre>
  <div class="actions small">
    <CopyButton text={sql} />
    <button class="button quiet" onclick={() => bench.showSql(sql, title)}><SquarePen />Put in editor</button>
  </div>
</div>

<style>
  .statement {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    justify-content: end;
    padding: 0.125rem;
    border-radius: var(--radius-small);
    background: var(--surface-soft);
  }

  pre {
    flex: 1 1 24rem;
    padding: 0.375rem 0.5rem;
    white-space: pre-wrap;
  }

  .actions {
    display: flex;
  }
</style>
