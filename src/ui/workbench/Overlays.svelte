<!-- The dialogs that any view or statement may open. Every screen that runs statements has them. -->
<script lang="ts">
  import Lazy from '../common/Lazy.svelte';
  import { handoff } from '../handoff/handoff.svelte';
  import type { Workbench } from './workbench.svelte';

  const { bench }: { bench: Workbench } = $props();
</script>

{#if bench.inspection.trail.length > 0}
  <Lazy load={() => import('../viewer/FileViewer.svelte')} props={{ bench }} />
{/if}

{#if handoff.asking?.meter?.overrun && !handoff.asking.cancelling}
  <Lazy
    load={() => import('../handoff/BudgetQuestion.svelte')}
    props={{ run: handoff.asking, overrun: handoff.asking.meter.overrun }}
  />
{:else if handoff.sql}
  <Lazy
    load={() => import('../handoff/SparkDialog.svelte')}
    props={{ bench, sql: handoff.sql, onclose: () => (handoff.sql = undefined) }}
  />
{/if}
