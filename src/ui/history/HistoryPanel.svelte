<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Trash from '@lucide/svelte/icons/trash-2';
  import X from '@lucide/svelte/icons/x';
  import { plural } from '../../spec/amounts';
  import { formatDuration } from '../common/format';
  import { arrowKeys } from '../common/keys';
  import type { HistoryEntry, QueryHistory } from './history.svelte';

  const { history, onpick }: { history: QueryHistory; onpick: (sql: string) => void } = $props();
  const PAGE = 30;
  const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
  const calendar = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

  let search = $state('');
  let limit = $state(PAGE);
  let confirming = $state(false);

  const matches = $derived.by(() => {
    const needle = search.trim().toLowerCase();
    return needle ? history.entries.filter((entry) => entry.sql.toLowerCase().includes(needle)) : history.entries;
  });

  function gist(sql: string): string {
    return sql
      .slice(0, 600)
      .replace(/^(\s*--.*\n)+/, '')
      .replace(/\s+/g, ' ')
      .trim();
  }

  function outcome({ errorCode, rowCount, elapsedMs }: HistoryEntry): string {
    return errorCode ?? `${rowCount === undefined ? 'done' : plural(rowCount, 'row')} · ${formatDuration(elapsedMs)}`;
  }

  function when({ endedAt }: HistoryEntry): string {
    return (Date.now() - endedAt < 20 * 3_600_000 ? clock : calendar).format(endedAt);
  }

  function pick({ sql, cut }: HistoryEntry): void {
    onpick(cut ? `-- The history kept only the start of this text.\n${sql}` : sql);
  }

  function clear(): void {
    if (confirming) history.clear();
    confirming = !confirming;
  }
</script>

<section class="panel" aria-labelledby="history-title">
  <div class="panel-bar">
    <h2 id="history-title" class="caption">Query history</h2>
    {#if history.entries.length > 0}
      <button
        class="button push {confirming ? 'quiet bad' : 'icon'}"
        aria-label={confirming ? undefined : 'Clear the history'}
        title="Clear the history"
        onclick={clear}
        onblur={() => (confirming = false)}
      >
        {#if confirming}Clear all?{:else}<Trash />{/if}
      </button>
    {/if}
  </div>
  {#if history.entries.length > 5 || search}
    <input type="search" aria-label="Search the history" placeholder="Search" bind:value={search} />
  {/if}
  {#if matches.length === 0}
    <p class="none soft">
      {search ? 'No statement matches.' : 'Statements that you run are kept here, in this browser.'}
    </p>
  {:else}
    <ol {@attach arrowKeys}>
      {#each matches.slice(0, limit) as entry, index (entry.id)}
        <li>
          <button tabindex={index === 0 ? 0 : -1} title={entry.sql.slice(0, 600)} onclick={() => pick(entry)}>
            <code class="clip">{gist(entry.sql)}</code>
            <span class={['facts', { bad: entry.errorCode }]}>
              {#if entry.errorCode}<X />{:else}<Check color="var(--good)" />{/if}
              <span class="clip">{outcome(entry)}</span>
              <span class="push soft">{when(entry)}</span>
            </span>
          </button>
        </li>
      {/each}
      {#if matches.length > limit}
        <li><button class="soft" tabindex="-1" onclick={() => (limit += 4 * PAGE)}>Show older</button></li>
      {/if}
    </ol>
  {/if}
</section>

<style>
  section {
    flex: 1;
  }

  input {
    flex: none;
    width: auto;
    height: 1.75rem;
    margin: 0 0.625rem 0.375rem;
    border-color: var(--line);
    background: var(--surface-soft);
  }

  .none {
    padding: 0 0.875rem;
    font-size: var(--text-small);
  }

  ol {
    padding: 0 0.375rem 0.375rem;
    overflow-y: auto;
  }

  li button {
    display: grid;
    width: 100%;
    padding: 0.3125rem 0.5rem;
    border-radius: var(--radius-small);
  }

  li button:hover {
    background: var(--hover);
  }

  code {
    font-size: 0.71875rem;
  }

  .facts {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    min-width: 0;
    color: var(--ink-soft);
    font-size: 0.6875rem;
    white-space: nowrap;
  }

  section .bad {
    color: var(--bad);
  }
</style>
