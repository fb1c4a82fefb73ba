<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import { copyText } from '../common/clipboard';
  import type { Workbench } from '../workbench/workbench.svelte';

  /** `title` names the editor's tab. */
  const { bench, sql, title }: { bench: Workbench; sql: string; title: string } = $props();
  let copied = $state<boolean>();

  $effect(() => {
    if (copied === undefined) return;
    const timer = setTimeout(() => (copied = undefined), 2500);
    return () => clearTimeout(timer);
  });
</script>

<div class="statement">
  <pre>{sql}</pre>
  <div class="actions small">
    <button class="button quiet" aria-live="polite" onclick={async () => (copied = await copyText(sql))}>
      <Copy />{copied === undefined ? 'Copy' : copied ? 'Copied' : 'Not allowed'}
    </button>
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
