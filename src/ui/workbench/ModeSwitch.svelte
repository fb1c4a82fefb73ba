<script lang="ts">
  import Segments from '../common/Segments.svelte';
  import type { Inspection } from '../inspect/inspection.svelte';

  const { inspection }: { inspection: Inspection } = $props();
</script>

<Segments
  label="Mode"
  names={['Query', 'Inspect']}
  chosen={inspection.view ? 'Inspect' : 'Query'}
  onchoose={(mode) => (mode === 'Query' ? inspection.close() : inspection.openView())}
/>
