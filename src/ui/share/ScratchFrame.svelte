<!-- Says that what it holds is a scratch copy, and gives the link's SQL and the way out. -->
<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import type { Snippet } from 'svelte';
  import Dialog from '../common/Dialog.svelte';
  import Script from './Script.svelte';
  import WayBack from './WayBack.svelte';

  const { script, notice, children }: { script: string; notice?: string; children: Snippet } = $props();
  let reading = $state(false);
</script>

<div class="frame">
  <aside aria-label="Shared link">
    <FlaskConical />
    <p role="status">
      <strong>A scratch copy, from a link.</strong>
      {notice ?? 'It cannot touch your own tables, and nothing here is saved.'}
    </p>
    <button class="button quiet" onclick={() => (reading = true)}>Show its SQL</button>
    <WayBack />
  </aside>
  {@render children()}
</div>

{#if reading}
  <Dialog title="What this link runs" onclose={() => (reading = false)}><Script {script} /></Dialog>
{/if}

<style>
  .frame {
    --banner: 2.25rem;
    background: var(--ground);
  }

  aside {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 0.5rem;
    min-height: var(--banner);
    padding: 0.125rem 0.875rem;
    border-bottom: 1px dashed var(--amber);
    background: var(--warm-soft);
    color: var(--warm);
  }

  p {
    flex: 1 1 16rem;
  }

  aside :global(.button) {
    height: 1.625rem;
    color: inherit;
  }
</style>
