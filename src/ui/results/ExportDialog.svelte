<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { ExportFormat, Session } from '../../session/api';
  import { plural } from '../../spec/amounts';
  import { toBergyError, type ErrorData } from '../../spec/errors';
  import Dialog from '../common/Dialog.svelte';
  import { download } from '../common/download';
  import ErrorNotice from '../common/ErrorNotice.svelte';

  interface Props {
    session: Session;
    runId: number;
    rowCount: number;
    /** The file's name, without its ending. */
    name: string;
    onclose: () => void;
  }

  const { session, runId, rowCount, name, onclose }: Props = $props();
  const FORMATS: [ExportFormat, string, string][] = [
    ['csv', 'CSV', 'For spreadsheets. Text that looks like a formula gets an apostrophe.'],
    ['json', 'JSON', 'An object for each row. Numbers keep every digit.'],
    ['parquet', 'Parquet', 'Typed and compressed, for Spark, DuckDB or pandas.'],
    ['arrow', 'Arrow', 'An IPC file, also known as Feather.'],
  ];
  let writing = $state<ExportFormat>();
  let error = $state.raw<ErrorData>();

  async function save(format: ExportFormat): Promise<void> {
    if (writing) return;
    writing = format;
    try {
      download(`${name}.${format}`, await session.export(runId, format));
      onclose();
    } catch (thrown) {
      [error, writing] = [toBergyError(thrown), undefined];
    }
  }
</script>

<Dialog title="Export {plural(rowCount, 'row')}" width={34} {onclose}>
  <div class="formats">
    {#each FORMATS as [format, title, use] (format)}
      <button onclick={() => save(format)} data-first-focus>
        <Download /><strong>{title}</strong><span class="soft">{writing === format ? 'Writing…' : use}</span>
      </button>
    {/each}
    {#if error}<ErrorNotice {error} />{/if}
  </div>
</Dialog>

<style>
  .formats {
    display: grid;
    gap: 0.375rem;
  }

  button {
    display: grid;
    grid-template-columns: auto 3.75rem 1fr;
    align-items: center;
    gap: 0.5rem;
    padding: 0.625rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: 0.625rem;
  }

  button:hover {
    background: var(--hover);
  }

  button :global(.lucide) {
    color: var(--accent);
  }
</style>
