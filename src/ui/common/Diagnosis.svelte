<!-- Why a location did not open: the causes with their fixes, and what was tried. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Wrench from '@lucide/svelte/icons/wrench';
  import X from '@lucide/svelte/icons/x';
  import type { Cause, Diagnosis } from '../../spec/diagnosis';
  import CopyBlock from './CopyBlock.svelte';

  const { diagnosis, onapply }: { diagnosis: Diagnosis; onapply?: (cause: Cause) => void } = $props();
  const { causes, checks = [] } = $derived(diagnosis);
</script>

{#if checks.length > 0}
  <ul class="checks" aria-label="What was tried">
    {#each checks as { step, location, passed, outcome }, index (index)}
      <li class={{ passed }} title={location}>
        {#if passed}<Check role="img" aria-label="Passed" />{:else}<X role="img" aria-label="Failed" />{/if}
        <span class="clip">{step}</span><span class="soft outcome">{outcome}</span>
      </li>
    {/each}
  </ul>
{/if}
{#if causes.length > 1}<p class="soft">A page cannot tell these causes apart:</p>{/if}
{#if causes.length > 0}
  <ul class="causes" aria-label="Causes">
    {#each causes as cause (cause.kind)}
      <li>
        <p><strong>{cause.title}.</strong> {cause.fix}</p>
        {#each cause.snippets ?? [] as snippet (snippet.label)}<CopyBlock {...snippet} />{/each}
        {#if onapply && (cause.pathMap || cause.properties)}
          <button type="button" class="button" onclick={() => onapply(cause)}>
            <Wrench />{cause.pathMap ? 'Apply this path map' : 'Use this region'}
          </button>
        {/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  .checks {
    font-size: var(--text-small);
  }

  .checks li {
    display: flex;
    align-items: center;
    gap: 0.4375rem;
  }

  .checks :global(.lucide) {
    color: var(--bad);
  }

  .checks .passed :global(.lucide) {
    color: var(--good);
  }

  .outcome {
    flex: none;
  }

  .causes,
  .causes li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.375rem;
  }

  .causes li {
    padding: 0.5rem 0.625rem;
    border-radius: var(--radius-small);
    background: var(--surface);
  }

  strong {
    font-weight: 600;
  }

  .button {
    justify-self: start;
  }
</style>
