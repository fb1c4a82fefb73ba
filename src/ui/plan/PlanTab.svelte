<script lang="ts">
  import type { ScanTrace } from '../../inspect/api/trace';
  import type { Workbench } from '../workbench/workbench.svelte';
  import ScanPlan from './ScanPlan.svelte';

  const { bench, runId, scans }: { bench: Workbench; runId: number; scans: ScanTrace[] } = $props();
  let scan = $state(0);
</script>

{#if scans.length === 0}
  <p class="soft">The statement scanned no table, so there was nothing to prune.</p>
{:else}
  {#if scans.length > 1}
    <label class="line">
      <span class="soft">Scan</span>
      <select bind:value={scan}>
        {#each scans as { table, filter }, index (index)}
          <option value={index}>{index + 1} of {scans.length}: {table.name}{filter ? ` where ${filter}` : ''}</option>
        {/each}
      </select>
    </label>
  {/if}
  {#key scan}<ScanPlan {bench} scan={{ runId, scan }} trace={scans[scan]} />{/key}
{/if}
