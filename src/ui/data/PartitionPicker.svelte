<script lang="ts">
  import { untrack } from 'svelte';
  import type { FileScope, PartitionGroup, PartitionPage } from '../../inspect/api/graph';
  import type { Session } from '../../session/api';
  import Dialog from '../common/Dialog.svelte';
  import { formatBytes, plural } from '../../spec/amounts';
  import Faults from '../inspect/Faults.svelte';
  import { Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';

  interface Props {
    session: Session;
    scope: FileScope;
    onpick: (group: PartitionGroup | undefined) => void;
    onclose: () => void;
  }

  const { session, scope, onpick, onclose }: Props = $props();
  const groups = new Paged<PartitionPage>(
    untrack(() => session),
    12,
    () => {
      const asked = scope;
      return (range, runId) => session.inspect.partitions(asked, range, runId);
    },
  );
</script>

<Dialog title="Rows of one partition" {onclose}>
  <button data-first-focus onclick={() => onpick(undefined)}>All partitions</button>
  <Loaded load={groups.load} doing="Reading the manifests">
    {#snippet children({ items, faults })}
      <Faults {faults} />
      {#each items as group (group.key)}
        {const { files, records, bytes } = $derived(group.data)}
        <button onclick={() => onpick(group)}>
          <span class="clip">{group.label || 'Unpartitioned'}</span>
          <span class="soft push">{plural(files, 'file')} · {plural(records, 'row')} · {formatBytes(bytes)}</span>
        </button>
      {/each}
    {/snippet}
  </Loaded>
  <Pager paged={groups} noun="partitions" />
</Dialog>

<style>
  button {
    display: flex;
    gap: 1rem;
    width: 100%;
    padding: 0.375rem 0.5rem;
    border-radius: var(--radius-small);
    white-space: nowrap;
  }

  button:hover {
    background: var(--hover);
  }
</style>
