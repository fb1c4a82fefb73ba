<!-- Watches tables for the commits that another engine makes from now on. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { SnapshotNode } from '../../inspect/api/history';
  import type { TableEntry } from '../../session/api';
  import { plural } from '../../spec/amounts';
  import { toBergyError, type ErrorData } from '../../spec/errors';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, tables, onclose }: { bench: Workbench; tables: TableEntry[]; onclose: () => void } = $props();

  /** A request may cost money, so the looks get rarer. */
  const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [2000, 20_000];
  const NEWEST = 5;

  let commits = $state.raw<{ table: TableEntry; snapshot: SnapshotNode }[]>([]);
  let watching = $state(false);
  let error = $state.raw<ErrorData>();
  let known: bigint[] | undefined;

  async function newestOf(table: TableEntry): Promise<typeof commits> {
    const { inspect } = bench.session;
    const overview = await inspect.overview(table);
    const offset = Math.max(0, overview.snapshotCount - NEWEST);
    const { items } = await inspect.history(overview.table, { offset, limit: NEWEST });
    return items.map((snapshot) => ({ table, snapshot }));
  }

  async function look(): Promise<void> {
    const newest = (await Promise.all(tables.map(newestOf))).flat();
    known ??= newest.map(({ snapshot }) => snapshot.snapshotId);
    commits = newest.filter(({ snapshot }) => !known!.includes(snapshot.snapshotId));
    [watching, error] = [true, undefined];
  }

  onMount(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let open = true;
    const poll = async (waitMs: number): Promise<void> => {
      if (!known || !document.hidden) await look().catch((thrown) => (error = toBergyError(thrown)));
      if (open) timer = setTimeout(() => poll(Math.min(1.1 * waitMs, LONGEST_WAIT_MS)), waitMs);
    };
    void poll(FIRST_WAIT_MS);
    return () => ((open = false), clearTimeout(timer));
  });

  function show({ table, snapshot }: (typeof commits)[number]): void {
    bench.inspection.openView('Diff');
    bench.pick(table);
    void bench.inspection.refresh(table).then(() => {
      bench.inspection.compare(snapshot.parent ? snapshot.parentId! : null, snapshot.snapshotId);
    });
    onclose();
  }
</script>

<strong>See what it commits</strong>
{#if error}<ErrorNotice {error} />{/if}
<div role="status">
  {#each commits as commit (commit.snapshot.snapshotId)}
    {const { label, operation, engine, added, removed } = $derived(commit.snapshot)}
    <p class="commit">
      <span>
        <strong>{commit.table.name}</strong>: {label}, {operation} by {engine ?? 'another engine'}.
        {plural(added.records, 'row')} added, {removed.records + added.deletes} removed.
      </span>
      <button class="button push" onclick={() => show(commit)}>Show the commit</button>
    </p>
  {:else}
    {#if watching}
      <p class="soft">Watching {tables.map(({ name }) => name).join(', ')} while this dialog is open.</p>
    {/if}
  {/each}
</div>

<style>
  p {
    line-height: 1.5;
  }

  .commit {
    display: flex;
    align-items: center;
    gap: 0.75rem;
    margin-top: 0.25rem;
    padding: 0.375rem 0.375rem 0.375rem 0.75rem;
    border-left: 3px solid var(--good);
    border-radius: var(--radius-small);
    background: var(--surface-soft);
  }
</style>
