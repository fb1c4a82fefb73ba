<script lang="ts" generics="T">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import type { Snippet } from 'svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { formatBytes } from '../../spec/amounts';
  import type { Load } from './load.svelte';

  interface Props {
    load: Load<T>;
    /** What is going on while it loads. */
    doing?: string;
    children: Snippet<[T]>;
  }

  const { load, doing = 'Reading', children }: Props = $props();
</script>

{#if load.slow}
  <p class="wait soft" role="status">
    <LoaderCircle />{doing}…
    {#if load.meter?.bytesRead}<span>{formatBytes(load.meter.bytesRead)}</span>{/if}
    <button class="button quiet" onclick={() => load.cancel()}>Cancel</button>
  </p>
{/if}
{#if load.error}
  <ErrorNotice error={load.error}>
    <button class="button quiet push" onclick={() => load.retry()}>Try again</button>
  </ErrorNotice>
{:else if load.value !== undefined && !load.slow}
  {@render children(load.value)}
{/if}

<style>
  .wait {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    padding: 0.5rem 0;
  }

  .wait :global(.lucide) {
    animation: spin 1s linear infinite;
  }

  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
</style>
