<script lang="ts">
  import type { CommitTrace } from '../../inspect/api/trace';
  import { formatDuration } from '../common/format';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Card from '../report/Card.svelte';
  import Disclosure from '../report/Disclosure.svelte';
  import Mark from '../report/Mark.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import LayerTable from './LayerTable.svelte';

  const { bench, commit }: { bench: Workbench; commit: CommitTrace } = $props();
  const { table, before, after, steps } = $derived(commit);
  // svelte-ignore state_referenced_locally
  const load = new Load(bench.session, () => (after ? bench.session.inspect.changes(table, before) : undefined));
</script>

{#if after}
  <Loaded {load}>
    {#snippet children(changes)}<LayerTable {bench} {changes} />{/snippet}
  </Loaded>
{:else if steps.some(({ kind }) => kind === 'folder')}
  <p><Mark look="warning" text="No commit" /> {table.name} is a Hive table, so readers saw each step at once.</p>
{:else}
  <p><Mark look="warning" text="Not committed" /> Nothing of this statement is in {table.name}.</p>
{/if}
<Card title="Steps of the commit">
  <ol>
    {#each steps as { text, details, attempt, timestampMs, failed }, index (index)}
      <li>
        <span class="number soft small">{index + 1}</span>
        <div>
          {#if failed}<Mark look="critical" text="Failed" />{/if}
          {#if attempt > 1}<span class="chip">Attempt {attempt}</span>{/if}
          {text}
          {#if details.length > 0}
            <Disclosure summary="Details">
              {#each details as detail, at (at)}<p class="small">{detail}</p>{/each}
            </Disclosure>
          {/if}
        </div>
        <span class="soft small">{formatDuration(timestampMs - steps[0].timestampMs)}</span>
      </li>
    {/each}
  </ol>
</Card>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 0.5rem;
    padding: 0.125rem 0;
  }

  .number {
    min-width: 1.25rem;
    border-radius: 1rem;
    background: var(--line-soft);
    line-height: 1.25rem;
    text-align: center;
  }
</style>
