<script lang="ts">
  import HardDrive from '@lucide/svelte/icons/hard-drive';
  import { warehouse } from './warehouse.svelte';
</script>

<button
  class="button icon"
  aria-label="Storage"
  title="Storage: usage, backup and restore"
  onclick={() => (warehouse.request = {})}
>
  <HardDrive />
</button>
