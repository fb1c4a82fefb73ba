<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { copyText } from './clipboard';

  const { label, text }: { label: string; text: string } = $props();
  let copied = $state<boolean>();
</script>

<figure>
  <figcaption class="soft">
    {label}
    <button
      type="button"
      class="button quiet push"
      aria-live="polite"
      onclick={async () => (copied = await copyText(text))}
      onblur={() => (copied = undefined)}
    >
      <Copy />{copied === undefined ? 'Copy' : copied ? 'Copied' : 'Not allowed'}
    </button>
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

  .button {
    height: 1.5rem;
  }

  pre {
    white-space: pre-wrap;
  }
</style>
