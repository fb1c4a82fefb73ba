<script lang="ts">
  import type { Work } from '../../runtime/job';

  const { work }: { work: Work } = $props();
</script>

<span>{work.label}{work.total > 0 ? `: ${Math.min(100, Math.floor((100 * work.done) / work.total))}%` : '…'}</span>
