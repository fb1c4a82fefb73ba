<script lang="ts">
  import Mark from '../report/Mark.svelte';

  const { kept }: { kept: boolean } = $props();
</script>

<td><Mark look={kept ? 'good' : 'skipped'} text={kept ? 'Kept' : 'Skipped'} /></td>

<style>
  td {
    width: 0;
  }

  /* The item's name follows, and its reason needs the room. */
  td + :global(td) {
    --name-width: 27%;
  }
</style>
