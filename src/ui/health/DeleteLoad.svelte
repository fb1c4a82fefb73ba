<script lang="ts">
  import type { Health } from '../../inspect/api/analysis';
  import Histogram from '../charts/Histogram.svelte';
  import { plural } from '../../spec/amounts';
  import Card from '../report/Card.svelte';

  const { load }: { load: Health['deleteLoad'] } = $props();
  const buckets = $derived(
    load.buckets.map(({ label, files }) => ({
      label,
      count: files,
      group: 'Data files, by how many delete files apply',
    })),
  );
  const note = $derived.by(() => {
    const { positionDeletes, equalityDeletes, dangling } = load;
    const parts = [
      positionDeletes.files &&
        `${plural(positionDeletes.records, 'position')} in ${plural(positionDeletes.files, 'file')}`,
      equalityDeletes.files &&
        `${plural(equalityDeletes.records, 'equality delete')} in ${plural(equalityDeletes.files, 'file')}`,
      dangling && `${plural(dangling, 'file')} dangling`,
    ];
    return parts.filter(Boolean).join(', ') || 'No delete files';
  });
</script>

<Card title="Delete load" {note}>
  <div><Histogram {buckets} unit="data files" /></div>
</Card>
