<script lang="ts">
  import type { Overview } from '../../inspect/api/history';
  import { plural } from '../../spec/amounts';
  import { formatInstant } from '../common/format';

  const { activity }: { activity: Overview['activity'] } = $props();
  const most = $derived(Math.max(...activity.map(({ commits }) => commits)));
  const operations = $derived(wordOperations(activity));

  function wordOperations(spans: Overview['activity']): string {
    const entries = spans.flatMap((span) => Object.entries(span.operations));
    const total = (name: string): number => entries.reduce((sum, [key, count]) => sum + (key === name ? count : 0), 0);
    return [...new Set(entries.map(([name]) => name))].map((name) => `${total(name)} ${name}`).join(', ');
  }
</script>

{#if activity.length > 0}
  <div class="bars" role="img" aria-label="Commits over time: {operations}">
    {#each activity as span, index (index)}
      <span
        style:height="{span.commits && Math.max(6, (100 * span.commits) / most)}%"
        title="From {formatInstant(span.startMs)}: {wordOperations([span])}"
      ></span>
    {/each}
  </div>
  <p class="axis soft">
    <span>{formatInstant(activity[0].startMs)}</span>
    <span>tallest: {plural(most, 'commit')}</span>
    <span>{formatInstant(activity[activity.length - 1].endMs)}</span>
  </p>
  <p class="soft">{operations}</p>
{/if}

<style>
  .bars {
    display: flex;
    align-items: end;
    justify-content: space-between;
    gap: 2px;
    height: 2.75rem;
    border-bottom: 1px solid var(--line-strong);
  }

  .bars span {
    flex: 1;
    max-width: 1.5rem;
    border-radius: 2px 2px 0 0;
    background: var(--accent);
  }

  .axis {
    display: flex;
    justify-content: space-between;
    gap: 0.5rem;
    margin: 0.125rem 0 0.375rem;
    font-size: 0.6875rem;
  }
</style>
