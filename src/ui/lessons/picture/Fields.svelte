<!-- The schemas by field id, above the columns that each data file in use was written with. -->
<script lang="ts">
  import type { Timelines } from '../../../inspect/api/history';
  import { fileId } from '../../inspect/file-kinds';
  import FileKind from '../../inspect/FileKind.svelte';
  import FieldTimeline from '../../snapshots/FieldTimeline.svelte';
  import { filesOf, type Anatomy } from './anatomy';

  const { timelines, anatomy }: { timelines: Timelines; anatomy: Anatomy | undefined } = $props();

  /** Files that have the same schema share a line. */
  const groups = $derived.by(() => {
    if (!anatomy) return [];
    const used = filesOf(anatomy, anatomy.overview.current?.snapshotId);
    const files = anatomy.files
      .filter(({ file }) => file.kind === 'data' && used.has(fileId(file)))
      .map(({ name, snapshot }) => ({
        name,
        writer: anatomy.snapshots.find(({ node }) => node.snapshotId === snapshot.snapshotId)?.node,
      }));
    const bySchema = new Map(
      files.flatMap(({ writer }) => (writer ? [[writer.schemaId, writer.schema] as const] : [])),
    );
    return [...bySchema].map(([schemaId, schema]) => ({
      schemaId,
      names: files.filter(({ writer }) => writer && writer.schemaId === schemaId).map(({ name }) => name),
      columns: schema.map(({ id, name }) => ({
        id,
        name,
        now: anatomy.overview.schema.find((field) => field.id === id)?.name,
      })),
    }));
  });
</script>

<div class="fields">
  <h3 class="caption">In the metadata</h3>
  <FieldTimeline {...timelines} />
  {#if groups.length > 0}<h3 class="caption">In the data files</h3>{/if}
  {#each groups as { schemaId, names, columns } (schemaId)}
    <div class="file">
      <p><FileKind kind="data" />{names.join(', ')}</p>
      <ul>
        {#each columns as { id, name, now } (id)}
          <li class={{ renamed: now && now !== name, dropped: !now }}>
            <span class="soft">field {id}</span>
            <strong>{name}</strong>
            {#if now !== name}<span>{now ? `read as ${now}` : 'never read'}</span>{/if}
          </li>
        {/each}
      </ul>
    </div>
  {/each}
</div>

<style>
  .fields {
    --text-small: 0.875rem;
    display: grid;
    gap: 0.375rem;
    padding: 0 0.875rem 0.875rem;
    font-size: 0.875rem;
  }

  h3 {
    margin-top: 0.625rem;
  }

  .file {
    display: grid;
    gap: 0.375rem;
    padding: 0.4375rem 0.625rem 0.5rem;
    border: 1.5px solid var(--kind-data);
    border-radius: var(--radius-small);
  }

  p,
  ul {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.375rem;
  }

  p,
  strong {
    font-weight: 620;
  }

  li {
    padding: 0.125rem 0.5rem;
    border: 1px dashed transparent;
    border-radius: 0.3125rem;
    background: var(--selected);
  }

  .renamed {
    background: var(--warm-soft);
  }

  .dropped {
    border-color: var(--line-strong);
    background: none;
  }
</style>
