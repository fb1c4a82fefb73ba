<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import type { Preview } from '../../inspect/api/preview';
  import Report from '../report/Report.svelte';
  import Statement from '../report/Statement.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Picture from './Picture.svelte';

  const { bench, preview }: { bench: Workbench; preview: Preview } = $props();
  const { statement } = $derived(preview);
  const TITLE = 'Maintenance';
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label="Dry run" tabindex="0">
  <Report>
    <Picture {preview}>
      {#snippet controls()}
        {#if statement}
          <button class="button primary" onclick={() => bench.runSql(statement, TITLE)}><Play />Run it for real</button>
        {/if}
      {/snippet}
    </Picture>
    {#if statement}<Statement {bench} sql={statement} title={TITLE} />{/if}
  </Report>
</div>

<style>
  div {
    overflow-y: auto;
  }
</style>
