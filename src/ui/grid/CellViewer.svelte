<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import type { Json, ResultColumn } from '../../session/api';
  import { copyText } from '../common/clipboard';
  import Dialog from '../common/Dialog.svelte';
  import { formatCount } from '../../spec/amounts';
  import { typeText } from '../common/type-text';
  import { cellText } from './cell-text';

  interface Props {
    column: ResultColumn;
    row: number;
    value: Json;
    onclose: () => void;
  }

  const { column, row, value, onclose }: Props = $props();
  let copied = $state(false);

  async function copy(): Promise<void> {
    copied = await copyText(cellText(value, column.type, { pretty: true }));
  }
</script>

<Dialog title="{column.name}, row {formatCount(row + 1)}" {onclose}>
  <p class="clip soft" title={typeText(column.type)}><code>{typeText(column.type)}</code></p>
  <div
    class="value"
    role="textbox"
    aria-readonly="true"
    aria-multiline="true"
    aria-label="Value"
    tabindex="0"
    data-first-focus
  >
    <pre>{cellText(value, column.type, { pretty: true, limit: 200_000 })}</pre>
  </div>
  <button class="button" onclick={copy}>
    {#if copied}<Check />Copied{:else}<Copy />Copy value{/if}
  </button>
</Dialog>

<style>
  .value {
    max-height: 55dvh;
    margin: 0.625rem 0 0.875rem;
    padding: 0.75rem 0.875rem;
    overflow: auto;
    border-radius: var(--radius-small);
    background: var(--surface-soft);
    outline: 1px solid var(--line);
  }

  .value:focus-visible {
    outline-color: var(--accent);
  }

  pre {
    font-size: var(--text);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
