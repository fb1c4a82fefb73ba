<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import type { Snippet } from 'svelte';
  import type { Cause } from '../../spec/diagnosis';
  import type { ErrorData } from '../../spec/errors';
  import Diagnosis from './Diagnosis.svelte';

  /** `onapply` mends a cause that says how. */
  const { error, onapply, children }: { error: ErrorData; onapply?: (cause: Cause) => void; children?: Snippet } =
    $props();
</script>

<div class="notice" role="alert">
  <p class="head"><CircleAlert /><span class="code">{error.code}</span>{@render children?.()}</p>
  <p class="message">{error.message}</p>
  {#if error.location && !error.message.includes(error.location)}<code>{error.location}</code>{/if}
  {#if error.diagnosis}<Diagnosis diagnosis={error.diagnosis} {onapply} />{/if}
  {#if error.hint && !error.diagnosis?.causes.length}<p class="hint"><Lightbulb /><span>{error.hint}</span></p>{/if}
</div>

<style>
  .notice {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.375rem;
    padding: 0.75rem 0.875rem;
    border: 1px solid color-mix(in srgb, var(--bad) 28%, transparent);
    border-radius: 0.625rem;
    background: var(--bad-soft);
    overflow-wrap: anywhere;
  }

  .head {
    display: flex;
    align-items: center;
    gap: 0.4375rem;
    color: var(--bad);
  }

  .code {
    font-size: 0.6875rem;
    font-weight: 700;
    letter-spacing: 0.05em;
  }

  .message {
    font-weight: 550;
    white-space: pre-wrap;
  }

  .hint {
    display: flex;
    gap: 0.4375rem;
  }

  .hint :global(.lucide) {
    margin-top: 0.125rem;
    color: var(--warm);
  }
</style>
