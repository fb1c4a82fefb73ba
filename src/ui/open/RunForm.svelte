<!-- A form that runs SQL: its fields, the statement with its secrets masked, and why it failed. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Cause } from '../../spec/diagnosis';
  import type { ErrorData } from '../../spec/errors';
  import { redactSecrets } from '../../sql/redact';
  import ErrorNotice from '../common/ErrorNotice.svelte';

  interface Props {
    sql: string;
    error?: ErrorData;
    /** The button's words, at rest and at work. */
    action: readonly [string, string];
    busy: boolean;
    onrun: () => void;
    onclose: () => void;
    onapply?: (cause: Cause) => void;
    children: Snippet;
    /** Goes to the left of the buttons. */
    aside?: Snippet;
  }

  const { sql, error, action, busy, onrun, onclose, onapply, children, aside }: Props = $props();
  const shown = $derived(redactSecrets(sql));

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (!busy) onrun();
  }
</script>

<form {onsubmit}>
  {@render children()}
  {#if error}
    {#key error}
      <div class="error" {@attach (element) => element.scrollIntoView({ block: 'nearest' })}>
        <ErrorNotice {error} {onapply} />
      </div>
    {/key}
  {/if}
  <div class="sql">
    <p class="caption">This runs{shown === sql ? '' : ', with secrets masked'}</p>
    <pre>{shown}</pre>
  </div>
  <div class="buttons">
    {@render aside?.()}
    <button type="button" class="button quiet push" onclick={onclose}>Cancel</button>
    <button class="button primary" aria-busy={busy}>{action[busy ? 1 : 0]}</button>
  </div>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
  }

  .error {
    scroll-margin-bottom: 3.5rem;
  }

  .sql {
    padding: 0.625rem 0.875rem;
    border: 1px solid var(--line-soft);
    border-radius: 0.625rem;
    background: var(--surface-soft);
  }

  pre {
    margin-top: 0.25rem;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .buttons {
    position: sticky;
    bottom: -1.375rem;
    display: flex;
    align-items: center;
    gap: 0.5rem;
    margin: -0.5rem 0 -1.375rem;
    padding: 0.625rem 0 1.125rem;
    background: var(--surface);
  }

  .primary {
    min-width: 6rem;
  }
</style>
