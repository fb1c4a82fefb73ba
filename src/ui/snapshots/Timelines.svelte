<script lang="ts">
  import { untrack } from 'svelte';
  import type { Overview } from '../../inspect/api/history';
  import Scroller from '../common/Scroller.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import SnapshotLink from '../inspect/SnapshotLink.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import FieldTimeline from './FieldTimeline.svelte';

  const { bench, overview }: { bench: Workbench; overview: Overview } = $props();
  const { session } = untrack(() => bench);
  const timelines = new Load(session, () => session.inspect.timelines(overview.table));
</script>

<Loaded load={timelines}>
  {#snippet children({ schemas, fields, specs })}
    <div class="timelines">
      <Scroller label="Columns by field id"><FieldTimeline {schemas} {fields} /></Scroller>
      <Scroller label="Changes to the definition">
        <h3 class="caption">Schemas</h3>
        <ol aria-label="Schemas">
          {#each schemas as { schemaId, current, changes, firstSnapshot }, index (index)}
            <li>
              <p class="head">
                <strong>Schema {schemaId}</strong>
                {#if current}<span class="chip">current</span>{/if}
                {#if firstSnapshot}
                  <span class="soft push">from</span>
                  <SnapshotLink {bench} table={overview.table} snapshot={firstSnapshot} short />
                {/if}
              </p>
              {#each changes as { text }, at (at)}<p>{text}</p>{/each}
            </li>
          {/each}
        </ol>
        <h3 class="caption">Partition specs</h3>
        <ol aria-label="Partition specs">
          {#each specs as { specId, current, fields, changes }, index (index)}
            <li>
              <p class="head">
                <strong>Spec {specId}</strong>
                {#if current}<span class="chip">current</span>{/if}
              </p>
              <code>{fields.map(({ text }) => text).join(', ') || 'unpartitioned'}</code>
              {#each changes as text, at (at)}<p>{text}</p>{/each}
            </li>
          {/each}
        </ol>
      </Scroller>
    </div>
  {/snippet}
</Loaded>

<style>
  .timelines {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 18rem;
    gap: 1.25rem;
    min-height: 0;
  }

  ol {
    margin: 0.375rem 0 0.75rem 0.375rem;
    font-size: var(--text-small);
    overflow-wrap: anywhere;
  }

  li {
    position: relative;
    padding: 0 0 0.5rem 0.875rem;
    border-left: 2px solid var(--line);
  }

  li::before {
    content: '';
    position: absolute;
    top: 0.4375rem;
    left: -0.375rem;
    box-sizing: border-box;
    width: 0.625rem;
    height: 0.625rem;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
  }

  .head {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    min-height: 1.5rem;
  }
</style>
