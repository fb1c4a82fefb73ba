<script lang="ts">
  const { reason }: { reason: string } = $props();
</script>

<!-- A reason has a clause for each condition. -->
{#each reason.split(/(?<=; )/) as clause, index (index)}<p>{clause}</p>{/each}

<style>
  p + p {
    margin-top: 0.25rem;
  }
</style>
