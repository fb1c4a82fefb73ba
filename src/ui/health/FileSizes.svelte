<script lang="ts">
  import type { Health } from '../../inspect/api/analysis';
  import Histogram from '../charts/Histogram.svelte';
  import { formatBytes, plural } from '../../spec/amounts';
  import Card from '../report/Card.svelte';

  const { health }: { health: Health } = $props();
  const { data, fileSizes } = $derived(health);
  const FITS = {
    small: { group: 'Small', color: 'var(--amber)' },
    good: { group: 'Good', color: 'var(--good)' },
    large: { group: 'Large', color: 'var(--amber)' },
  } as const;
  const short = (bytes: number): string =>
    formatBytes(bytes).replace(/[\d.]+/, (number) => String(+Number(number).toPrecision(+number < 100 ? 2 : 3)));

  const buckets = $derived(
    fileSizes.buckets.map(({ fromBytes, toBytes, files, fit }) => ({
      label: toBytes === undefined ? `≥\u00a0${short(fromBytes)}` : `<\u00a0${short(toBytes)}`,
      count: files,
      ...FITS[fit],
    })),
  );
  const mean = $derived(formatBytes(data.bytes / data.files));
</script>

<Card title="File sizes" note="{plural(data.files, 'file')}, mean {mean}, target {formatBytes(fileSizes.targetBytes)}">
  <div><Histogram {buckets} unit="files" /></div>
</Card>
