<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import { untrack } from 'svelte';
  import type { TableEntry } from '../../session/api';
  import { plural } from '../../spec/amounts';
  import { formatInstant } from '../common/format';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Statement from '../report/Statement.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import EntryHeading from './EntryHeading.svelte';

  const { bench, table }: { bench: Workbench; table: TableEntry } = $props();
  const { session } = untrack(() => bench);
  const load = new Load(session, () => session.inspect.viewHistory(table));
</script>

<EntryHeading {table} icon={Eye} colour="var(--violet)">
  <span class="chip">Iceberg view</span>
  {#if load.value}<span class="chip">{plural(load.value.versions.length, 'version')}</span>{/if}
</EntryHeading>
<div class="body">
  <Loaded {load}>
    {#snippet children({ versions })}
      <ol aria-label="Versions">
        {#each versions as { versionId, timestampMs, current, engine, defaults, representations } (versionId)}
          <li>
            <p class="title">
              <strong>Version {versionId}</strong>
              {#if current}<span class="chip">current</span>{/if}
              <span class="soft push">{formatInstant(timestampMs)}</span>
            </p>
            {#each representations as { dialect, sql } (dialect)}
              <p class="soft">SQL for {dialect}{engine ? `, from ${engine}` : ''}. Names resolve in {defaults}.</p>
              <Statement {bench} {sql} title={table.name} />
            {/each}
          </li>
        {/each}
      </ol>
    {/snippet}
  </Loaded>
</div>

<style>
  .body {
    padding: 0.625rem 0.875rem;
    overflow-y: auto;
    font-size: var(--text-small);
  }

  ol,
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.25rem;
  }

  ol {
    gap: 0.875rem;
  }

  .title {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }
</style>
