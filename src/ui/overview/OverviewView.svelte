<script lang="ts">
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import { formatInstant } from '../common/format';
  import { fileName } from '../inspect/file-kinds';
  import FileLink from '../inspect/FileLink.svelte';
  import ShowMore from '../inspect/ShowMore.svelte';
  import SnapshotLink from '../inspect/SnapshotLink.svelte';
  import { selectedSnapshot } from '../snapshots/selected.svelte';
  import RefChip from '../table/RefChip.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Activity from './Activity.svelte';
  import Card from './Card.svelte';
  import { FOUND_BY } from './pointer';
  import SchemaTable from './SchemaTable.svelte';

  const { bench }: { bench: Workbench } = $props();
  const { overview, picked } = $derived(bench.inspection);
  const snapshot = selectedSnapshot(() => bench);
  const past = $derived(picked === undefined ? undefined : snapshot.value);
  const total = $derived((past ?? overview?.current)?.total ?? { records: 0, dataFiles: 0, deleteFiles: 0, bytes: 0 });
  const figures = $derived([
    { name: 'records', value: total.records, format: formatCount },
    { name: 'data files', value: total.dataFiles, format: formatCount },
    { name: 'delete files', value: total.deleteFiles, format: formatCount },
    { name: 'size', value: total.bytes, format: formatBytes },
    { name: 'snapshots', value: overview?.snapshotCount, format: formatCount },
  ]);
  let refLimit = $state(12);
</script>

{#if overview}
  {const { table, sqlName, pointer, metadataFile, current, refs, properties, writers } = $derived(overview)}
  <div class="overview">
    <div class="figures">
      <dl>
        {#each figures as { name, value, format } (name)}
          <div>
            <dt>{name}</dt>
            <dd>{value === undefined ? 'unknown' : format(value)}</dd>
          </div>
        {/each}
      </dl>
      <p>
        From the summary of {(past ?? current)?.label ?? 'no snapshot'}. Records are counted as written: delete files
        are not subtracted.
      </p>
    </div>
    <div class="column">
      <Card {bench} title="Version" sql="SELECT * FROM {sqlName}.metadata_log_entries;">
        <dl class="facts-list">
          <dt>Metadata file</dt>
          <dd><FileLink {bench} file={metadataFile} text={fileName(metadataFile.path)} /></dd>
          <dt>Found by</dt>
          <dd><strong>{FOUND_BY[pointer.foundBy]}</strong>. {pointer.explanation}</dd>
          {#if pointer.source}
            <dt>Opened from</dt>
            <dd>{pointer.source}</dd>
          {/if}
          <dt>Written</dt>
          <dd>{formatInstant(overview.lastUpdatedMs)} UTC</dd>
          <dt>Last commit</dt>
          <dd>
            {#if current}<SnapshotLink {bench} {table} snapshot={current} />{:else}None{/if}
          </dd>
        </dl>
      </Card>
      <Card {bench} title="Definition" sql="SHOW CREATE TABLE {sqlName};">
        <dl class="facts-list">
          <dt>Format version</dt>
          <dd>{overview.formatVersion}{overview.readOnly ? ', read-only here' : ''}</dd>
          <dt>Location</dt>
          <dd>{overview.location}</dd>
          {#if overview.uuid}
            <dt>UUID</dt>
            <dd>{overview.uuid}</dd>
          {/if}
          <dt>Partition spec</dt>
          <dd>{overview.partitionSpec.map(({ text }) => text).join(', ') || 'Not partitioned'}</dd>
          <dt>Sort order</dt>
          <dd>{overview.sortOrder.join(', ') || 'Not sorted'}</dd>
          <dt>Properties</dt>
          <dd>
            {#each properties as { key, value } (key)}<p><code>{key} = {value}</code></p>{:else}None set{/each}
          </dd>
        </dl>
      </Card>
      <Card {bench} title="Branches and tags" sql="SELECT * FROM {sqlName}.refs;">
        <ul class="refs">
          {#each refs.slice(0, refLimit) as { name, type, snapshotId, retention } (name)}
            <li>
              <button title="Move every view to it" onclick={() => bench.travel(snapshotId)}>
                <RefChip {name} {type} />
              </button>
              <span class="soft">{[snapshotId, ...retention].join(' · ')}</span>
            </li>
          {:else}
            <li class="soft">None yet.</li>
          {/each}
        </ul>
        <ShowMore bind:limit={refLimit} total={refs.length} noun="ref" />
      </Card>
    </div>
    <div class="column">
      <Card {bench} title="Writers" sql="SELECT * FROM {sqlName}.snapshots;">
        <Activity activity={overview.activity} />
        {#each writers.slice(0, 20) as { engine, commits, lastMs } (engine)}
          <p><strong>{engine}</strong>: {plural(commits, 'commit')}, the last at {formatInstant(lastMs)}</p>
        {:else}
          <p class="soft">Nothing has been written yet.</p>
        {/each}
      </Card>
      <Card
        {bench}
        title={past ? `Schema at ${past.label}` : 'Schema'}
        sql={past ? undefined : `DESCRIBE TABLE ${sqlName};`}
      >
        <SchemaTable fields={past?.schema ?? overview.schema} />
      </Card>
    </div>
  </div>
{/if}

<style>
  .overview {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    align-items: start;
    gap: 0.75rem;
    padding: 0.875rem;
    font-size: var(--text-small);
  }

  .column {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: inherit;
  }

  .figures {
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
    align-items: center;
    justify-content: space-between;
    gap: 0.5rem 2rem;
    padding: 0.625rem 1rem;
    border-radius: 0.625rem;
    background-color: var(--sea);
    color: var(--on-sea);
  }

  .figures dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 2.25rem;
  }

  .figures dl div {
    display: flex;
    flex-direction: column-reverse;
  }

  .figures dd {
    font-size: 1.125rem;
    font-weight: 620;
    line-height: 1.3;
  }

  .figures :is(dt, p) {
    max-width: 20rem;
    color: var(--on-sea-soft);
  }

  strong {
    font-weight: 600;
  }

  .refs li,
  .refs button {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-width: 0;
    min-height: 1.625rem;
  }

  @media (max-width: 860px) {
    .overview {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
