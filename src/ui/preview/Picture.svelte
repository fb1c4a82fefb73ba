<!-- A dry run: the files before and after. It belongs inside a Report. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Amount, Fate, Fates, Preview } from '../../inspect/api/preview';
  import { formatBytes, formatCount, plural } from '../../spec/amounts';
  import Mark from '../report/Mark.svelte';
  import FileBlocks from './FileBlocks.svelte';
  import { FILE_KINDS } from '../inspect/file-kinds';

  const { preview, controls }: { preview: Preview; controls?: Snippet } = $props();
  const { summary, notes, estimated, storage, counts, kinds, groups, moreGroups } = $derived(preview);
  const about = $derived(estimated ? 'about ' : '');
  const largest = $derived(
    Math.max(1, ...groups.flatMap(({ stacks }) => stacks.map(({ bytes, files }) => bytes / files))),
  );
  const SIDES: Fate[] = ['removed', 'added'];
  const KEY = [
    ['kept', 'kept'],
    ['removed', 'to go'],
    ['added', 'new'],
  ] as const;

  function side(fates: Fates, own: Fate): Amount {
    return { files: fates.kept.files + fates[own].files, bytes: fates.kept.bytes + fates[own].bytes };
  }

  function sizeText(fates: Fates, own: Fate): string {
    const isGuess = estimated && own === 'added' && fates.added.files > 0;
    return `${isGuess ? '~' : ''}${formatBytes(side(fates, own).bytes)}`;
  }
</script>

<div class="line">
  <strong>{summary}</strong>
  {#if storage.addedBytes > 0}<Mark look="note" text="Adds {about}{formatBytes(storage.addedBytes)}" />{/if}
  {#if storage.freedBytes > 0}<Mark look="good" text="Frees {formatBytes(storage.freedBytes)}" />{/if}
  {#if controls}<span class="line push">{@render controls()}</span>{/if}
</div>

<ul class="totals small" aria-label="Before and after, by kind">
  {#each counts as { label, before, after }, index (index)}
    <li>{label} <b>{formatCount(before)} → {formatCount(after)}</b></li>
  {/each}
  {#each kinds as fates (fates.kind)}
    {const { label, icon: Icon, colour } = $derived(FILE_KINDS[fates.kind])}
    <li>
      <span class="kind" style:color={colour}><Icon />{label}s</span>
      <b>{formatCount(side(fates, 'removed').files)} → {formatCount(side(fates, 'added').files)}</b>
      <span class="soft">{sizeText(fates, 'removed')} → {sizeText(fates, 'added')}</span>
    </li>
  {/each}
</ul>

{#if groups.length > 0}
  <table aria-label="Files before and after">
    <thead>
      <tr>
        <th>Where</th>
        <th>Before</th>
        <th>
          <span class="after">
            After
            <span class="key push" aria-hidden="true">
              {#each KEY as [fate, word] (fate)}
                <FileBlocks stacks={[{ kind: 'other', fate, files: 1, bytes: 1 }]} largest={8} />{word}
              {/each}
            </span>
          </span>
        </th>
      </tr>
    </thead>
    <tbody>
      {#each groups as group, index (index)}
        <tr>
          <th scope="row" class="name-cell clip" title={group.label}>{group.label}</th>
          {#each SIDES as own (own)}
            <td>
              <div class="side">
                <FileBlocks stacks={group.stacks.filter(({ fate }) => fate === 'kept' || fate === own)} {largest} />
                <span class="soft">{plural(side(group, own).files, 'file')} · {sizeText(group, own)}</span>
              </div>
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/if}
{#if moreGroups > 0}<p class="soft small">And {plural(moreGroups, 'more partition')}.</p>{/if}
{#each notes as note, index (index)}<p class="soft small">{note}</p>{/each}

<style>
  strong,
  b {
    font-weight: 600;
  }

  .totals,
  .totals li,
  .kind,
  .side,
  .after,
  .key {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }

  .totals {
    flex-wrap: wrap;
    font-variant-numeric: tabular-nums;
  }

  .totals li {
    padding: 0.1875rem 0.5rem;
    border-radius: var(--radius-small);
    background: var(--surface-soft);
    white-space: nowrap;
  }

  .kind {
    font-weight: 550;
  }

  table {
    --name-width: 22%;
  }

  td {
    width: 39%;
  }

  .side span {
    white-space: nowrap;
  }

  tr > :last-child {
    padding-left: 0.75rem;
    border-left: 1px solid var(--line);
  }

  .key {
    font-weight: 400;
  }
</style>
