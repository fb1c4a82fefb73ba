<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { TableRef } from '../../inspect/api/common';
  import type { Work } from '../../runtime/job';
  import { formatBytes, formatCount } from '../../spec/amounts';
  import { toBergyError, type ErrorData } from '../../spec/errors';
  import CopyBlock from '../common/CopyBlock.svelte';
  import Dialog from '../common/Dialog.svelte';
  import { download } from '../common/download';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { nextRunId } from '../common/run-ids';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, table, onclose }: { bench: Workbench; table: TableRef; onclose: () => void } = $props();
  const id = $props.id();
  const POLL_MS = 200;

  let location = $state(untrack(() => ['/tmp/warehouse', ...table.namespace, table.name].join('/')));
  let runId = $state<number>();
  let work = $state.raw<Work>();
  let error = $state.raw<ErrorData>();
  let saved = $state<string>();
  const root = $derived(location.trim().replace(/\/+$/, ''));
  const python = $derived(
    `spark.read.format("iceberg").load(${JSON.stringify(root)})\n` +
      `StaticTable.from_metadata(${JSON.stringify(root)})  # pyiceberg.table`,
  );

  onDestroy(() => runId !== undefined && bench.session.cancel(runId).catch(() => {}));

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (runId !== undefined) return;
    const run = (runId = nextRunId());
    error = saved = work = undefined;
    const timer = setInterval(
      async () => (work = (await bench.session.progress(run).catch(() => undefined))?.work),
      POLL_MS,
    );
    try {
      const { name, zip } = await bench.session.inspect.exportTable(table, location, run);
      download(name, zip);
      saved = `Downloaded ${name}, ${formatBytes(zip.size)}.`;
    } catch (thrown) {
      error = toBergyError(thrown);
    }
    clearInterval(timer);
    runId = undefined;
  }
</script>

<Dialog title="Export {table.name} as a zip" {onclose}>
  <form {onsubmit}>
    <p class="soft">All its snapshots, branches and tags. Its paths are rewritten for where it will lie.</p>
    <div>
      <label for={id}>Location</label>
      <input {id} bind:value={location} spellcheck="false" autocomplete="off" required data-first-focus />
    </div>
    <CopyBlock label="Unpack it in {root.replace(/[^/]*$/, '')} and open it with" text={python} />
    {#if error}<ErrorNotice {error} />{/if}
    <div class="buttons">
      <p class="soft clip" role="status">
        {runId !== undefined && work ? `${work.label}: ${formatCount(work.done)} of ${formatCount(work.total)}` : saved}
      </p>
      <button type="button" class="button quiet push" onclick={onclose}>{saved ? 'Done' : 'Cancel'}</button>
      <button class="button primary" aria-busy={runId !== undefined}>
        {runId === undefined ? 'Export' : 'Exporting…'}
      </button>
    </div>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
    overflow-wrap: anywhere;
  }

  label {
    display: block;
    margin-bottom: 0.25rem;
    font-weight: 600;
  }

  .buttons {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }
</style>
