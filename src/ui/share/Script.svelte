<script lang="ts">
  const { script }: { script: string } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<pre role="group" aria-label="SQL of the link" tabindex="0">{script || '-- No SQL.'}</pre>

<style>
  pre {
    max-height: 32dvh;
    margin-top: 0.5rem;
    padding: 0.5rem 0.625rem;
    overflow: auto;
    border: 1px solid var(--line-soft);
    border-radius: var(--radius-small);
    background: var(--surface-soft);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
