<script lang="ts">
  import type { CommitTrace } from '../../inspect/api/trace';
  import type { Workbench } from '../workbench/workbench.svelte';
  import CommitReport from './CommitReport.svelte';

  const { bench, commits }: { bench: Workbench; commits: CommitTrace[] } = $props();
  let index = $derived(commits.length - 1);
</script>

{#if commits.length === 0}
  <p class="soft">The statement committed nothing to any table.</p>
{:else}
  {#if commits.length > 1}
    <label class="line">
      <span class="soft">Table</span>
      <select bind:value={index}>
        {#each commits as { table }, value (value)}
          <option {value}>{[...table.namespace, table.name].join('.')}</option>
        {/each}
      </select>
    </label>
  {/if}
  {#key index}<CommitReport {bench} commit={commits[index]} />{/key}
{/if}
