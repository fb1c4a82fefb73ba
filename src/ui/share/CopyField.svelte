<script lang="ts">
  import CopyButton from '../common/CopyButton.svelte';

  const { label, text, primary = false }: { label: string; text: string; primary?: boolean } = $props();
  const id = $props.id();
</script>

<div>
  <label for={id}>{label}</label>
  <input {id} readonly value={text} onfocus={({ currentTarget }) => currentTarget.select()} />
  <CopyButton {text} class={{ primary }} />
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

  div :global(.button) {
    min-width: 6rem;
    height: 2.125rem;
  }
</style>
