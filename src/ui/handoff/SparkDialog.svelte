<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { untrack } from 'svelte';
  import type { TableEntry } from '../../session/api';
  import { findTable } from '../catalog/names';
  import CopyButton from '../common/CopyButton.svelte';
  import Dialog from '../common/Dialog.svelte';
  import { download } from '../common/download';
  import Scroller from '../common/Scroller.svelte';
  import { tableMentions, tokenize } from '../common/sql-tokens';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import ClusterCommits from './ClusterCommits.svelte';

  const { bench, sql, onclose }: { bench: Workbench; sql: string; onclose: () => void } = $props();

  /** A procedure names its table in a string. */
  function tablesOf(text: string): TableEntry[] {
    const tokens = tokenize(text);
    const strings = /\bcall\b/i.test(text) ? tokens.filter(({ kind }) => kind === 'string') : [];
    const names = [
      ...tableMentions(tokens).map(({ parts }) => parts),
      ...strings.map((token) => tokenize(token.text).flatMap(({ kind, text }) => (kind === 'symbol' ? [] : text))),
    ];
    return [...new Set(names.flatMap((parts) => findTable(parts, bench.catalog.scope)?.table ?? []))];
  }

  const tables = untrack(() => tablesOf(sql));
  // svelte-ignore state_referenced_locally
  const load = new Load(bench.session, () => bench.session.inspect.sparkJob(sql, tables));
</script>

<Dialog title="Run on Spark" width={52} {onclose}>
  <Loaded {load}>
    {#snippet children({ script, fileName, command, variables })}
      <ol>
        <li>
          <div class="row">
            <strong>Save the script</strong>
            <CopyButton text={script} class="quiet push" />
            <button class="button primary" onclick={() => download(fileName, new TextEncoder().encode(script))}>
              <Download />{fileName}
            </button>
          </div>
          <div class="script"><Scroller label="The script"><pre>{script}</pre></Scroller></div>
        </li>
        <li>
          <strong>Submit it</strong>
          {#if variables.length > 0}<span class="soft">It holds no secret. Fill these in on the cluster.</span>{/if}
          <pre class="command">{[...variables.map((name) => `export ${name}=…`), command].join('\n')}</pre>
        </li>
        {#if tables.some(({ source }) => !source)}
          <li><ClusterCommits {bench} tables={tables.filter(({ source }) => !source)} {onclose} /></li>
        {/if}
      </ol>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.875rem;
    counter-reset: step;
  }

  li {
    position: relative;
    padding-left: 2rem;
    line-height: 1.875rem;
    counter-increment: step;
  }

  li::before {
    content: counter(step);
    position: absolute;
    top: 0.25rem;
    left: 0;
    width: 1.375rem;
    border-radius: 50%;
    background: var(--hover);
    font-size: var(--text-small);
    font-weight: 650;
    line-height: 1.375rem;
    text-align: center;
  }

  .row {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    margin-bottom: 0.375rem;
  }

  .script,
  .command {
    border-radius: var(--radius-small);
    background: var(--surface-soft);
  }

  .script {
    display: flex;
    flex-direction: column;
    max-height: 34dvh;
  }

  pre {
    padding: 0.5rem 0.75rem;
    font-size: var(--text-small);
    line-height: 1.5;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
