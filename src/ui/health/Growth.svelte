<script lang="ts">
  import type { Health } from '../../inspect/api/analysis';
  import StepLine from '../charts/StepLine.svelte';
  import { formatBytes } from '../../spec/amounts';
  import { formatInstant, formatShortCount } from '../common/format';
  import Segments from '../common/Segments.svelte';
  import Card from '../report/Card.svelte';

  const { growth }: { growth: Health['growth'] } = $props();
  const MEASURES = { Records: 'records', Bytes: 'bytes', Files: 'dataFiles', 'Delete files': 'deleteFiles' } as const;
  const NAMES = Object.keys(MEASURES) as (keyof typeof MEASURES)[];

  let name = $state(NAMES[0]);
  const measure = $derived(MEASURES[name]);
  const points = $derived(
    growth.flatMap(({ snapshot: { label, timestampMs }, [measure]: value }) => {
      const day = timestampMs === undefined ? '' : ` (${formatInstant(timestampMs).slice(0, 10)})`;
      return value === undefined ? [] : { label: label + day, value };
    }),
  );
</script>

<Card title="Growth">
  {#snippet controls()}<Segments
      label="Measure"
      names={NAMES}
      chosen={name}
      onchoose={(chosen) => (name = chosen)}
    />{/snippet}
  {#if points.length > 0}
    <StepLine {name} {points} format={measure === 'bytes' ? formatBytes : formatShortCount} />
  {:else}
    <p class="soft small">The snapshots' summaries do not record this total.</p>
  {/if}
</Card>
