<!-- Storage as it is, whatever the tables make of it: one column for each table's folder. -->
<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import type { ScratchFile } from '../../../session/scratch-api';
  import { formatBytes, plural } from '../../../spec/amounts';
  import { FILE_KINDS, shortFileName } from '../../inspect/file-kinds';
  import FileKind from '../../inspect/FileKind.svelte';
  import { bytesOf, kindOfPath, type StorageChange } from '../stored-files';

  interface Props {
    files: readonly ScratchFile[];
    change: StorageChange;
    /** These come first. If there are any, other folders show only when they change. */
    tables: readonly string[];
  }

  const { files, change, tables }: Props = $props();
  const MOST_LISTED = 40;
  const METADATA = ['metadata', 'manifest-list', 'manifest', 'other'] as const;
  const written = $derived(new Set(change.written.map(({ path }) => path)));
  const deleted = $derived(new Set(change.deleted.map(({ path }) => path)));

  /** `bergy://<warehouse>/<namespace>/<folder>/…` */
  function split(path: string): { folder: string; below: string[] } {
    const [folder, ...below] = path.split('/').slice(4);
    return { folder, below };
  }

  function directoryOf(path: string): string {
    return split(path).below.slice(0, -1).join('/');
  }

  function nameOf(path: string): string {
    return shortFileName(path)
      .replace(/^\d+-\d+-/, '')
      .replace(/…-0*(\d+)(-deletes)?/, '…$1');
  }

  function kindsOf(files: ScratchFile[]): string {
    const labels = files.map(({ path }) => FILE_KINDS[kindOfPath(path)].label.toLowerCase());
    return [...new Set(labels)]
      .map((label) => plural(labels.filter((each) => each === label).length, label))
      .join(' and ');
  }

  function tableOf(folder: string): string {
    return folder.replace(/-[0-9a-f]{8}$/, '');
  }

  function isContent({ path }: ScratchFile): boolean {
    return !METADATA.some((kind) => kind === kindOfPath(path));
  }

  /** In a directory, what is new comes last. */
  function orderOf({ path }: ScratchFile): string {
    return `${directoryOf(path)} ${written.has(path)} ${path}`;
  }

  const folders = $derived.by(() => {
    const all = [...files, ...change.deleted].sort((a, b) => (orderOf(a) < orderOf(b) ? -1 : 1));
    const names = tables.map((name) => name.split('.').at(-1));
    const placeOf = (folder: string): number => names.indexOf(tableOf(folder)) + 1 || Infinity;
    return [...new Set(all.map(({ path }) => split(path).folder))]
      .map((folder) => ({ folder, all: all.filter(({ path }) => split(path).folder === folder) }))
      .filter(
        ({ folder, all }) =>
          names.length === 0 ||
          placeOf(folder) < Infinity ||
          all.some(({ path }) => written.has(path) || deleted.has(path)),
      )
      .sort((a, b) => placeOf(a.folder) - placeOf(b.folder) || 0);
  });
  const mostWritten = $derived(
    Math.max(1, ...folders.map(({ all }) => bytesOf(all.filter((file) => isContent(file) && written.has(file.path))))),
  );
</script>

{#snippet marks(added: number, gone: number)}
  {#if added > 0}<span class="mark new">+{added}</span>{/if}
  {#if gone > 0}<span class="mark gone">−{gone}</span>{/if}
{/snippet}

<div class="folders">
  {#each folders as { folder, all } (folder)}
    {const live = $derived(all.filter(({ path }) => !deleted.has(path)))}
    {const content = $derived(all.filter(isContent))}
    {const wrote = $derived(content.filter(({ path }) => written.has(path)))}
    <section aria-label="Files of {tableOf(folder)}">
      <h3>
        <Folder /><span class="clip">{tableOf(folder)}</span><span class="size">{formatBytes(bytesOf(live))}</span>
      </h3>
      <ul>
        {#each METADATA as kind (kind)}
          {const own = $derived(all.filter(({ path }) => kindOfPath(path) === kind))}
          {const kept = $derived(own.filter(({ path }) => !deleted.has(path)))}
          {#if own.length > 0}
            <li>
              <FileKind {kind} />
              <span class="clip">{plural(kept.length, FILE_KINDS[kind].label.toLowerCase())}</span>
              {@render marks(own.filter(({ path }) => written.has(path)).length, own.length - kept.length)}
              <span class="size">{formatBytes(bytesOf(kept))}</span>
            </li>
          {/if}
        {/each}
        {#each content.slice(0, MOST_LISTED) as { path, bytes }, index (path)}
          {#if directoryOf(path) !== (index > 0 ? directoryOf(content[index - 1].path) : '')}
            <li class="directory"><Folder /><span class="clip">{directoryOf(path)}/</span></li>
          {/if}
          <li class={['file', { written: written.has(path), deleted: deleted.has(path) }]} title={path}>
            <FileKind kind={kindOfPath(path)} />
            <span class="clip name">
              {nameOf(path)}
            </span>
            {#if written.has(path)}<span class="mark new">new</span>{/if}
            {#if deleted.has(path)}<span class="mark gone">deleted</span>{/if}
            <span class="size">{formatBytes(bytes)}</span>
          </li>
        {/each}
        {#if content.length > MOST_LISTED}<li class="soft">
            and {plural(content.length - MOST_LISTED, 'more file')}
          </li>{/if}
      </ul>
      {#if wrote.length > 0}
        <div class="wrote">
          <p>Wrote <strong>{formatBytes(bytesOf(wrote))}</strong> in {kindsOf(wrote)}</p>
          {#if folders.length > 1}<div style:width="max(2px, {(100 * bytesOf(wrote)) / mostWritten}%)"></div>{/if}
        </div>
      {/if}
    </section>
  {:else}
    <p class="empty soft">Storage holds no files yet.</p>
  {/each}
</div>

<style>
  .folders {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr));
    align-items: start;
    gap: 0.5rem;
    padding: 0.625rem;
  }

  section {
    max-width: 34rem;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 0.625rem;
  }

  h3,
  li {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    padding: 0.125rem 0.5rem;
  }

  h3 {
    padding-block: 0.375rem;
    background: var(--surface-soft);
    font-size: 0.9375rem;
  }

  ul {
    padding-block: 0.25rem;
  }

  .size {
    margin-left: auto;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  li .size {
    color: var(--ink-soft);
    font-size: var(--text-small);
  }

  .directory {
    font-weight: 600;
  }

  .directory ~ .file {
    padding-left: 1rem;
  }

  .written {
    background: var(--good-soft);
  }

  .deleted .name {
    color: var(--ink-soft);
    text-decoration: line-through;
  }

  .mark {
    padding: 0 0.3125rem;
    border-radius: 1rem;
    background: var(--good);
    color: var(--surface);
    font-size: 0.6875rem;
    font-weight: 700;
  }

  .gone {
    background: var(--bad);
  }

  .wrote {
    padding: 0.375rem 0.5rem 0.5rem;
    border-top: 1px solid var(--line);
  }

  .wrote strong {
    font-size: 1.0625rem;
  }

  .wrote div {
    height: 0.625rem;
    margin-top: 0.25rem;
    border-radius: 0.125rem;
    background: var(--good);
  }

  .empty {
    padding: 2rem;
    text-align: center;
  }
</style>
