<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { copyText } from '../common/clipboard';

  const { label, text, primary = false }: { label: string; text: string; primary?: boolean } = $props();
  const id = $props.id();
  let copied = $state<boolean>();
</script>

<div>
  <label for={id}>{label}</label>
  <input {id} readonly value={text} onfocus={({ currentTarget }) => currentTarget.select()} />
  <button
    class={['button', { primary }]}
    aria-live="polite"
    onclick={async () => (copied = await copyText(text))}
    onblur={() => (copied = undefined)}
  >
    <Copy />{copied === undefined ? 'Copy' : copied ? 'Copied' : 'Not allowed'}
  </button>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.25rem 0.5rem;
  }

  label {
    grid-column: span 2;
    font-weight: 550;
  }

  input {
    font: var(--text-small) var(--mono);
  }

  .button {
    min-width: 6rem;
    height: 2.125rem;
  }
</style>
