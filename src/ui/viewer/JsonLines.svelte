<script lang="ts">
  import { untrack } from 'svelte';
  import type { FileRef } from '../../inspect/api/common';
  import type { LineOptions, LinePage } from '../../inspect/api/files';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { formatCount } from '../../spec/amounts';
  import Scroller from '../common/Scroller.svelte';
  import { shortFileName } from '../inspect/file-kinds';
  import FileLink from '../inspect/FileLink.svelte';
  import { Load, Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, file }: { bench: Workbench; file: FileRef } = $props();
  const { session } = untrack(() => bench);
  const table = $derived('table' in file ? file.table : undefined);
  let against = $state.raw<LineOptions['against']>('previous');
  let onlyChanges = $state(false);

  const versions = new Load(session, () => table && session.inspect.versions(table, { offset: 0, limit: 500 }));
  const others = $derived(
    versions.value?.items.flatMap(({ file: { path } }) => (path === file.path ? [] : [{ path }])) ?? [],
  );
  const lines = new Paged<LinePage>(session, 300, () => {
    const options = table && against ? { against, onlyChanges } : {};
    return (range) => session.inspect.lines(file, options, range);
  });
</script>

{#if others.length > 0}
  <div class="tools">
    <label>
      Compare with
      <select bind:value={against}>
        <option value="previous">the version before</option>
        <option value={undefined}>nothing</option>
        {#each others as other, index (index)}<option value={other}>{shortFileName(other.path)}</option>{/each}
      </select>
    </label>
    <label><input type="checkbox" bind:checked={onlyChanges} disabled={!against} />Only changes</label>
  </div>
{/if}
<Loaded load={lines.load}>
  {#snippet children({ items, changes, againstError })}
    {#if againstError}<ErrorNotice error={againstError}>
        <span>The other version cannot be read.</span>
      </ErrorNotice>{/if}
    {#key items}
      <Scroller label="Lines">
        {#if changes.length > 0}
          <ul class="changes" aria-label="Changes">
            {#each changes.slice(0, 100) as change, index (index)}<li>{change}</li>{/each}
            {#if changes.length > 100}<li>And {formatCount(changes.length - 100)} more.</li>{/if}
          </ul>
        {/if}
        {#each items as { depth, text, change, folded, explanation, reading, link }, index (index)}
          <div class={['line', change]}>
            <span class="sign">{change === 'added' ? '+' : change === 'removed' ? '−' : ''}</span>
            <code class={{ soft: folded }} style:padding-left="{depth * 2}ch">
              {folded ? `⋯ ${formatCount(folded)} unchanged` : text}
            </code>
            <span class="note soft">
              {#if link}<FileLink {bench} file={link} text="Open" />{/if}
              {#if reading}<strong>{reading}</strong>{/if}
              {#if change !== 'removed'}{explanation}{/if}
            </span>
          </div>
        {/each}
      </Scroller>
    {/key}
  {/snippet}
</Loaded>
<Pager paged={lines} noun="lines" />

<style>
  .tools,
  label {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }

  .tools {
    flex-wrap: wrap;
    gap: 0.25rem 1.25rem;
  }

  .changes {
    margin-bottom: 0.5rem;
    padding: 0.5rem 0.75rem 0.5rem 1.75rem;
    border-radius: var(--radius-small);
    background: var(--hover);
    list-style: disc;
    overflow-wrap: anywhere;
  }

  .line {
    display: grid;
    grid-template-columns: 1.25rem repeat(2, minmax(0, 1fr));
    align-items: baseline;
    overflow-wrap: anywhere;
  }

  .line:hover {
    background: var(--hover);
  }

  .sign {
    font-weight: 700;
    line-height: 1;
    text-align: center;
  }

  .note {
    padding-left: 1rem;
    font-size: 0.6875rem;
  }

  strong {
    color: var(--ink);
    font-weight: 560;
  }

  .line.added {
    background: var(--good-soft);
  }

  .line.removed {
    background: var(--bad-soft);
  }

  .added .sign {
    color: var(--good);
  }

  .removed .sign {
    color: var(--bad);
  }
</style>
