<script lang="ts">
  import ArchiveRestore from '@lucide/svelte/icons/archive-restore';
  import Download from '@lucide/svelte/icons/download';
  import { onDestroy } from 'svelte';
  import type { WarehouseUsage } from '../../inspect/api/warehouse';
  import { formatBytes } from '../../spec/amounts';
  import { download } from '../common/download';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { Load } from '../inspect/load.svelte';
  import WorkText from '../results/WorkText.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { tableBytes } from './usage';
  import { warehouse } from './warehouse.svelte';

  interface Props {
    bench: Workbench;
    usage?: WarehouseUsage;
    outcome?: string;
  }

  let { bench, usage, outcome = $bindable() }: Props = $props();
  /** A larger backup goes straight into a file where the browser allows that, and does not wait in a Blob. */
  const MOST_BLOB_BYTES = 256 * 2 ** 20;
  let wanted = $state.raw<{ name: string; file?: FileSystemFileHandle }>();
  let input: HTMLInputElement;

  // svelte-ignore state_referenced_locally
  const load = new Load(bench.session, (runId) => {
    const request = wanted;
    if (!request) return undefined;
    return bench.session.inspect.backUp(request.file, runId).then(({ zip, bytes, damaged }) => {
      if (request !== wanted) return;
      if (zip) download(request.name, zip);
      const caveat = damaged.length > 0 ? ` Files of ${damaged.join(', ')} were missing or damaged already.` : '';
      outcome = `Saved ${request.name}, ${formatBytes(bytes)}.${caveat}`;
    });
  });

  onDestroy(() => (wanted = undefined));

  async function backUp(): Promise<void> {
    const name = `bergy-backup-${new Date().toISOString().slice(0, 10)}.zip`;
    const { showSaveFilePicker: pick } = window as {
      showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
    };
    outcome = undefined;
    try {
      const file = usage && tableBytes(usage) > MOST_BLOB_BYTES ? await pick?.({ suggestedName: name }) : undefined;
      wanted = { name: file?.name ?? name, file };
    } catch (error) {
      if ((error as Error).name !== 'AbortError') wanted = { name };
    }
  }

  function onchange(): void {
    const [backup] = input.files ?? [];
    if (backup) warehouse.request = { backup };
  }
</script>

{#if load.error}<ErrorNotice error={load.error} />{/if}
<div class="buttons">
  <p class={{ soft: !outcome }} role="status">
    {#if load.meter?.work}
      <WorkText work={load.meter.work} />
    {:else}
      {outcome ?? 'One zip holds every table with its history, and no secret.'}
    {/if}
  </p>
  <input bind:this={input} type="file" accept=".zip" aria-label="Backup to restore" hidden {onchange} />
  {#if load.loading}
    <button class="button" onclick={() => (wanted = undefined)}>Cancel the backup</button>
  {:else}
    <button class="button" onclick={() => input.click()}><ArchiveRestore />Restore…</button>
    <button class="button primary" onclick={backUp}><Download />Back up</button>
  {/if}
</div>

<style>
  .buttons {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem;
  }

  p {
    flex: 1 1 14rem;
    overflow-wrap: anywhere;
  }
</style>
