<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import Dialog from '../common/Dialog.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import ImportForm from './ImportForm.svelte';
  import { importing } from './importing.svelte';

  const { bench }: { bench: Workbench } = $props();
  const file = $derived(importing.request?.file);
  let input = $state<HTMLInputElement>();

  function onclose(): void {
    importing.request = undefined;
  }
</script>

<Dialog title={file ? `Import ${file.name}` : 'Import a file'} width={file ? 68 : 38} {onclose}>
  {#if file}
    {#key file}<ImportForm {bench} {file} {onclose} />{/key}
  {:else}
    <div class="zone">
      <FileUp />
      <p><strong>Drop a file here</strong></p>
      <p class="soft">CSV, TSV, JSON, JSON Lines or Parquet, gzipped or not. It stays on this device.</p>
      <button class="button primary" data-first-focus onclick={() => input?.click()}>Choose a file…</button>
      <input bind:this={input} type="file" hidden onchange={() => (importing.request = { file: input?.files?.[0] })} />
    </div>
  {/if}
</Dialog>

<style>
  .zone {
    display: grid;
    justify-items: center;
    gap: 0.5rem;
    padding: 1.75rem 1rem;
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface-soft);
    text-align: center;
  }

  .zone > :global(.lucide) {
    color: var(--accent);
    font-size: 1.75rem;
  }

  .button {
    margin-top: 0.375rem;
  }
</style>
