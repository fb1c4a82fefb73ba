<script lang="ts">
  import type { ErrorData } from '../../spec/errors';
  import ErrorNotice from '../common/ErrorNotice.svelte';

  const { faults }: { faults: ErrorData[] } = $props();
</script>

{#each faults as error, index (index)}
  <ErrorNotice {error}><span>This answer leaves out a file that cannot be read.</span></ErrorNotice>
{/each}
