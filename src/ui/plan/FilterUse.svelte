<script lang="ts">
  import type { ScanTrace } from '../../inspect/api/trace';
  import { plural } from '../../spec/amounts';
  import Card from '../report/Card.svelte';
  import Mark from '../report/Mark.svelte';

  const { trace }: { trace: ScanTrace } = $props();
  const { predicates, projections, missingBounds } = $derived(trace);
</script>

{#if predicates.length === 0}
  <p class="soft">The query puts no condition on this table, so nothing can be skipped.</p>
{:else}
  <div class="cards">
    <Card title="Conditions">
      <ul>
        {#each predicates as { text, pushed, byPartition, byBounds, reason }, index (index)}
          <li>
            <p class="line">
              <code>{text}</code>
              {#if byPartition || byBounds}
                {const means = $derived([byPartition && 'partition', byBounds && 'bounds'].filter(Boolean))}
                <Mark look="good" text="Prunes by {means.join(' and ')}" />
              {:else}
                <Mark look="warning" text="Cannot prune" />
              {/if}
            </p>
            {#if pushed && pushed !== text}<p class="soft small">Iceberg gets <code>{pushed}</code></p>{/if}
            {#if reason}<p class="soft small">{reason}</p>{/if}
          </li>
        {/each}
        {#each missingBounds as { column, files } (column)}
          <li class="small">
            <Mark look="warning" text="No bounds" />
            <code>{column}</code> has none in {plural(files, 'file')}, so it cannot skip {files === 1 ? 'it' : 'them'}.
          </li>
        {/each}
      </ul>
    </Card>
    <Card title="Partition filter">
      <ul>
        {#each projections as { specId, spec, filter, steps } (specId)}
          <li class="small">
            <p class="soft">Spec {specId}: <code>{spec || 'unpartitioned'}</code></p>
            {#each steps as { from, to }, index (index)}
              <p>
                <code>{from}</code>
                {#if to}<span class="soft">becomes</span> <code class="outcome">{to}</code>
                {:else}<span class="soft">rules out no partition</span>{/if}
              </p>
            {/each}
            {#if !filter}
              <p class="soft">Every partition of this spec is kept.</p>
            {:else if steps.length !== 1}
              <p><span class="soft">Together:</span> <code class="outcome">{filter}</code></p>
            {/if}
          </li>
        {:else}
          <li class="soft small">There are no manifests to filter.</li>
        {/each}
      </ul>
    </Card>
  </div>
{/if}

<style>
  ul {
    display: grid;
    gap: 0.5rem;
  }

  .outcome {
    display: inline-block;
    color: var(--accent);
  }
</style>
