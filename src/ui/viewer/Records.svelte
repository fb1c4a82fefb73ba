<script lang="ts">
  import { untrack } from 'svelte';
  import type { FileRef, Page } from '../../inspect/api/common';
  import type { DecodedRecord } from '../../inspect/api/files';
  import Scroller from '../common/Scroller.svelte';
  import { Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Disclosure from './Disclosure.svelte';
  import FieldTree from './FieldTree.svelte';

  const { bench, file, title }: { bench: Workbench; file: FileRef; title: string } = $props();
  const { session } = untrack(() => bench);
  const records = new Paged<Page<DecodedRecord>>(session, 25, () => (range) => session.inspect.records(file, range));
</script>

<Loaded load={records.load}>
  {#snippet children({ items })}
    <Scroller label={title}>
      <ul>
        {#each items as record, index (record)}
          <li>
            <Disclosure open={index === 0}>
              {#snippet summary()}
                <strong class="clip">{record.title}</strong><span class="soft push">{record.summary}</span>
              {/snippet}
              <FieldTree {bench} fields={record.fields} />
            </Disclosure>
          </li>
        {:else}
          <li class="soft">The file has no {title.toLowerCase()}.</li>
        {/each}
      </ul>
    </Scroller>
  {/snippet}
</Loaded>
<Pager paged={records} noun={title.toLowerCase()} />

<style>
  li {
    padding: 0.1875rem 0.375rem 0.1875rem 0;
    border-bottom: 1px solid var(--line);
  }

  strong,
  span {
    line-height: 1.5rem;
  }

  strong {
    font-weight: 600;
  }

  span {
    padding-left: 1rem;
    font-size: var(--text-small);
    text-align: right;
  }
</style>
