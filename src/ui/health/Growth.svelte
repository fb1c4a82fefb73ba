<script lang="ts">
  import type { Health } from '../../inspect/api/analysis';
  import StepLine from '../charts/StepLine.svelte';
  import { formatBytes, formatInstant, formatShortCount } from '../common/format';
  import Card from '../report/Card.svelte';
  import Choice from '../report/Choice.svelte';

  const { growth }: { growth: Health['growth'] } = $props();
  const MEASURES = [
    { name: 'Bytes', value: 'bytes' },
    { name: 'Records', value: 'records' },
    { name: 'Files', value: 'dataFiles' },
    { name: 'Delete files', value: 'deleteFiles' },
  ] as const;

  let measure = $state<(typeof MEASURES)[number]['value']>('records');
  const name = $derived(MEASURES.find(({ value }) => value === measure)!.name);
  const points = $derived(
    growth.flatMap(({ snapshot: { label, timestampMs }, [measure]: value }) => {
      const day = timestampMs === undefined ? '' : ` (${formatInstant(timestampMs).slice(0, 10)})`;
      return value === undefined ? [] : { label: label + day, value };
    }),
  );
</script>

<Card title="Growth">
  {#snippet controls()}<Choice label="Measure" options={MEASURES} bind:value={measure} />{/snippet}
  {#if points.length > 0}
    <StepLine {name} {points} format={measure === 'bytes' ? formatBytes : formatShortCount} />
  {:else}
    <p class="soft small">The snapshots' summaries do not record this total.</p>
  {/if}
</Card>
