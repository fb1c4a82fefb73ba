<script lang="ts">
  import type { Health } from '../../inspect/api/analysis';
  import Histogram from '../charts/Histogram.svelte';
  import { formatBytes, plural } from '../common/format';
  import Card from '../report/Card.svelte';

  const { health }: { health: Health } = $props();
  const { data, fileSizes } = $derived(health);
  const FITS = {
    small: { group: 'Small', tone: 'warm' },
    good: { group: 'Good', tone: 'good' },
    large: { group: 'Large', tone: 'warm' },
  } as const;
  const short = (bytes: number): string => formatBytes(bytes).replace('.0', '');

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
