<script lang="ts">
  import { plural } from '../../spec/amounts';

  /** For a list that is all in memory, of which the first `limit` are drawn. */
  let { limit = $bindable(), total, noun }: { limit: number; total: number; noun: string } = $props();
</script>

{#if total > limit}
  <button class="button quiet" onclick={() => (limit += 200)}>
    Show {plural(Math.min(200, total - limit), `more ${noun}`)}
  </button>
{/if}
