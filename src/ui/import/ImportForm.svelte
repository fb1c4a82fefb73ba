<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import { onDestroy, untrack } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import type { ImportPreview, ImportRequest, Question } from '../../inspect/api/import';
  import { formatBytes, plural } from '../../spec/amounts';
  import { quoteParts, sameName } from '../../spec/quote';
  import { allTables, findTable, sqlName, tableKey } from '../catalog/names';
  import Segments from '../common/Segments.svelte';
  import { Load } from '../inspect/load.svelte';
  import { viewFile } from '../open/dropped';
  import { freeName } from '../open/register';
  import RunForm from '../open/RunForm.svelte';
  import type { Run } from '../results/run.svelte';
  import WorkText from '../results/WorkText.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Asked from './Asked.svelte';
  import PreviewTable from './PreviewTable.svelte';
  import Settings from './Settings.svelte';
  import { importStatement, nameAfter, TEXT_TYPES } from './statement';

  const props: { bench: Workbench; file: File; onclose: () => void } = $props();
  // Each file gets a form of its own.
  const { bench, file, onclose } = untrack(() => ({ ...props }));
  const { session, catalog } = bench;
  const tables = allTables(catalog.scope).filter(({ source, kind }) => !source && kind !== 'view');

  const options = $state<Record<string, string>>({});
  const chosen = new SvelteMap<string, string>();
  const inferred = new SvelteMap<string, string>();
  /** A question stays once it is answered, so that the answer can be changed. */
  const asked = new SvelteMap<string, Question>();
  let mode = $state<'New table' | 'Append'>('New table');
  let name = $state(freeName(nameAfter(file.name), catalog.scope));
  let targetKey = $state(tables.map(tableKey).find((key) => bench.selected && key === tableKey(bench.selected)) ?? '');
  let run = $state.raw<Run>();
  /** Unlike the preview, these outlast a failure. */
  let about = $state.raw<Pick<ImportPreview, 'format'> & { names: string[] }>();
  /** Import was pressed before the statement was settled. */
  let waiting = $state(false);
  let isOpen = true;

  const append = $derived(mode === 'Append');
  const target = $derived(append ? tables.find((table) => tableKey(table) === targetKey) : undefined);
  const offered = new Load(session, () => session.inspect.offerFile(file.name, file));
  const described = new Load(session, () => target && session.describe(target));
  // Text is read as the table's own types, so that a code such as 1.50 does not pass through a number.
  const types = $derived.by((): ImportRequest['types'] => {
    const names = about?.names ?? [];
    if (!append) return [...chosen].filter(([column]) => names.includes(column));
    return (about?.format === 'parquet' ? [] : (described.value?.columns ?? []))
      .filter((column) => TEXT_TYPES.test(column.sqlType) && names.some((each) => sameName(each, column.name)))
      .map((column) => [column.name, column.sqlType.toLowerCase()]);
  });
  // Through text, so that an equal request is not asked again.
  const asText = $derived(JSON.stringify({ location: offered.value ?? '', options: Object.entries(options), types }));
  const request: ImportRequest = $derived(JSON.parse(asText));
  const preview = new Load(session, (runId) =>
    request.location ? session.inspect.previewImport(request, runId) : undefined,
  );
  const newParts = $derived(name.includes('.') ? name.trim().split('.') : ['test', 'db', name.trim()]);
  const sql = $derived(
    importStatement(request, append ? (target ? sqlName(target, catalog.scope) : '…') : quoteParts(newParts), append),
  );
  const busy = $derived(waiting || (run !== undefined && !run.result && !run.error));
  const error = $derived(
    (run?.sql === sql ? run.error : undefined) ?? offered.error ?? preview.error ?? preview.value?.error,
  );

  $effect(() => {
    const { value } = preview;
    if (!value) return;
    untrack(() => {
      for (const question of value.questions) asked.set(question.option, question);
      for (const option of asked.keys())
        if (!(option in options) && !value.questions.some((each) => each.option === option)) asked.delete(option);
      const names = value.columns.map((column) => column.name);
      if (JSON.stringify(names) !== JSON.stringify(about?.names)) about = { format: value.format, names };
      for (const column of append ? [] : value.columns)
        if (!chosen.has(column.name)) inferred.set(column.name, column.sqlType);
    });
  });

  $effect(() => {
    if (!waiting || offered.loading || described.loading || preview.loading) return;
    waiting = false;
    untrack(() => void start());
  });

  onDestroy(() => {
    isOpen = false;
    run?.cancel();
  });

  /** Other settings may give other columns. */
  function set(option: string, value: string): void {
    if (value === '') delete options[option];
    else options[option] = value;
    if (!['decimal_mark', 'date_order', 'serial_dates'].includes(option)) about = undefined;
  }

  function setType(column: string, sqlType: string): void {
    if (sqlType === inferred.get(column) && sqlType !== 'string') chosen.delete(column);
    else chosen.set(column, sqlType);
  }

  async function start(): Promise<void> {
    const [started, known, parts] = [bench.execute(sql), target, newParts];
    run = started;
    await started.ended;
    const question = started.error?.question;
    if (question) asked.set(question.option, question);
    if (!started.result) return;
    await catalog.refresh();
    if (isOpen) onclose();
    const table = known ?? findTable(parts, catalog.scope)?.table;
    if (table) bench.pick(table);
  }

  async function view(): Promise<void> {
    await viewFile(file, bench);
    onclose();
  }
</script>

<RunForm
  {sql}
  error={error?.question ? undefined : error}
  {busy}
  action={['Import', 'Importing…']}
  onrun={() => (waiting = true)}
  onclose={() => (busy && !waiting ? run?.cancel() : onclose())}
>
  <fieldset disabled={busy}>
    <div class="bar">
      <span class="chip">
        {about ? `${about.format.toUpperCase()} · ` : ''}{formatBytes(file.size)}{preview.value?.rowCount === undefined
          ? ''
          : ` · ${plural(preview.value.rowCount, 'row')}`}
      </span>
      {#if about?.format === 'parquet'}
        <button type="button" class="button quiet" onclick={view}>Look inside the file</button>
      {:else}
        <Settings {options} preview={preview.value} onchange={set} />
      {/if}
    </div>
    {#each asked.values() as question (question.option)}
      <Asked {question} answer={options[question.option]} onanswer={(value) => set(question.option, value)} />
    {/each}
    {#if preview.value}
      <PreviewTable preview={preview.value} {inferred} ontype={append ? undefined : setType} />
      {const notes = $derived([
        ...preview.value.notes,
        ...(preview.value.rowCount === undefined && !append
          ? ['These types fit the top of the file. The import checks every value, and widens those that you left.']
          : []),
      ])}
      {#if notes.length > 0}
        <ul class="soft">
          {#each notes as note, i (i)}<li><Info />{note}</li>{/each}
        </ul>
      {/if}
    {:else if !error}
      <p class="soft">Reading the file…</p>
    {:else if chosen.size > 0}
      <p>
        <button type="button" class="button" onclick={() => chosen.clear()}>Go back to the file's own types</button>
      </p>
    {/if}
    <div class="bar">
      <Segments label="Destination" names={['New table', 'Append']} chosen={mode} onchoose={(next) => (mode = next)} />
      {#if append}
        <select aria-label="Table" required bind:value={targetKey}>
          <option value="" disabled>Choose a table</option>
          {#each tables as table (tableKey(table))}
            <option value={tableKey(table)}>{sqlName(table, catalog.scope)}</option>
          {/each}
        </select>
        <span class="soft">Columns are matched by name, and take the table's types.</span>
      {:else}
        <input class="name" aria-label="Table name" required spellcheck="false" bind:value={name} />
      {/if}
    </div>
  </fieldset>
  {#snippet aside()}
    {#if busy}
      {const work = $derived(run?.meter?.work)}
      <progress aria-label="Progress" max={work?.total || 1} value={work?.done ?? 0}></progress>
      {#if work}<WorkText {work} />{/if}
    {/if}
  {/snippet}
</RunForm>

<style>
  fieldset {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.625rem;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }

  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem 0.875rem;
  }

  .bar > .chip {
    margin-right: auto;
  }

  .name {
    width: 18rem;
    height: 1.875rem;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    font-size: var(--text-small);
    overflow-wrap: anywhere;
  }

  progress {
    width: 14rem;
    accent-color: var(--accent);
  }
</style>
