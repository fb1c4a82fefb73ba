<!-- Why a query skipped each file, in the planner's own words. -->
<script lang="ts">
  import type { Drawing } from './drawing.svelte';

  const { drawing }: { drawing: Drawing } = $props();
  const skips = $derived(
    (drawing.anatomy.value ? drawing.anatomy.value.files : []).flatMap((node) => {
      const verdict = drawing.reading.value?.verdicts.get(node.file.path);
      return verdict?.kept === false ? [{ name: node.name, reason: verdict.reason }] : [];
    }),
  );
  const reasons = $derived([...new Set(skips.map(({ reason }) => reason))]);
</script>

{#if skips.length > 0}
  <ul aria-label="Why files were skipped">
    {#each reasons as reason (reason)}
      {const names = $derived(skips.filter((skip) => skip.reason === reason).map(({ name }) => name))}
      <li><strong>Skipped {names.join(', ')}:</strong> {reason}</li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    display: grid;
    gap: 0.125rem;
    padding: 0.375rem 0.75rem;
    border: 1.5px dashed var(--line-strong);
    border-radius: 0.625rem;
    background: var(--surface-soft);
    font-size: var(--text);
    line-height: 1.35;
  }

  /* With a line to itself, a reason does not break inside a date. */
  strong {
    display: block;
    font-weight: 620;
  }
</style>
