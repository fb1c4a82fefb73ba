<script lang="ts">
  import type { DiffRef } from '../../inspect/api/analysis';
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import { sumOf } from '../../spec/collections';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Card from '../report/Card.svelte';
  import Mark from '../report/Mark.svelte';
  import Statement from '../report/Statement.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import ChangedFiles from './ChangedFiles.svelte';
  import ChangedRows from './ChangedRows.svelte';

  const { bench, diff }: { bench: Workbench; diff: DiffRef } = $props();
  /** Rows are compared unasked only while that takes no large download. */
  const UNASKED_BYTES = 32_000_000;
  let asked = $state(false);
  // svelte-ignore state_referenced_locally
  const load = new Load(bench.session, (runId) => bench.session.inspect.diff(diff, runId));
</script>

<Loaded {load} doing="Comparing manifests">
  {#snippet children({ schema, dataFiles, deleteFiles, sql })}
    {const totals = $derived([
      { look: 'added', noun: 'data file', ...dataFiles.added },
      { look: 'dropped', noun: 'data file', ...dataFiles.dropped },
      { look: 'added', noun: 'delete file', ...deleteFiles.added },
      { look: 'dropped', noun: 'delete file', ...deleteFiles.dropped },
    ] as const)}
    {const differing = $derived(totals.filter(({ files }) => files > 0))}
    {const bytes = $derived(sumOf(differing, (total) => total.bytes))}

    <Card title="Schema" note={schema.length === 0 ? 'No change' : plural(schema.length, 'change')}>
      {#each schema as { kind, fieldId, text }, index (index)}
        <p class="line">
          <Mark look={kind === 'added' || kind === 'dropped' ? kind : 'changed'} text="Field {fieldId}" />
          {text}
        </p>
      {/each}
    </Card>
    {#if asked || bytes <= UNASKED_BYTES}
      <ChangedRows {bench} {diff} />
    {:else}
      <Card title="Rows" note="The files that differ hold {formatBytes(bytes)}.">
        <p><button class="button" onclick={() => (asked = true)}>Read them and compare rows</button></p>
      </Card>
    {/if}
    {#if sql}<Statement {bench} {sql} title="Diff" />{/if}
    <Card title="Files" note={differing.length === 0 ? 'Both sides list the same files' : undefined}>
      {#if differing.length > 0}
        <p class="line">
          {#each differing as { look, noun, files, bytes, records } (look + noun)}
            <Mark {look} text="{plural(files, noun)} {look}: {formatBytes(bytes)}, {formatCount(records)} records" />
          {/each}
        </p>
        <ChangedFiles {bench} {diff} />
      {/if}
    </Card>
  {/snippet}
</Loaded>
