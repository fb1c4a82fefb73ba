<script lang="ts">
  import CopyButton from './CopyButton.svelte';

  const { label, text }: { label: string; text: string } = $props();
</script>

<figure>
  <figcaption class="soft">
    {label}
    <CopyButton {text} class="quiet push" />
  </figcaption>
  <pre>{text}</pre>
</figure>

<style>
  figure {
    margin: 0;
    padding: 0 0.125rem 0.375rem 0.625rem;
    border-radius: var(--radius-small);
    background: var(--surface-soft);
    font-size: var(--text-small);
  }

  figcaption {
    display: flex;
    align-items: center;
  }

  figcaption :global(.button) {
    height: 1.5rem;
  }

  pre {
    white-space: pre-wrap;
  }
</style>
