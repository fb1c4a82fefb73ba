// Rewrites the manifests of one spec: as few as their size allows, each with a range of partitions of its own.
import { MANIFEST_SIZE, targetSize } from '../../catalog/properties';
import type { Table } from '../../catalog/table';
import type { Action } from '../../commit/action';
import { moveBranch } from '../../commit/refs';
import { ManifestWriter } from '../../commit/snapshot/manifest-writer';
import { timestampFor } from '../../commit/snapshot/produce';
import { summarize } from '../../commit/snapshot/summary';
import type { Preview } from '../../inspect/api/preview';
import { type LiveEntries, mapFiles, readLiveEntries, readManifestList } from '../../manifest/read';
import { rowIdRange, writeManifestList } from '../../manifest/write';
import { type Job, startWork } from '../../runtime/job';
import { plural } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import { tupleComparator } from '../../spec/compare';
import { refuse } from '../../spec/errors';
import type { ManifestFile } from '../../spec/files';
import { currentSnapshot, MAIN_BRANCH, specById } from '../../spec/metadata';
import type { Snapshot, TableMetadata } from '../../spec/model';
import { partitionType } from '../../spec/partition';
import type { Value } from '../../spec/values';
import { buildPreview, type PreviewFile } from '../preview';
import { FREES_NOTHING } from './data-preview';

export interface ManifestRewrite {
  readonly specId: number;
  /** Names of the spec's fields. All of them if undefined. */
  readonly sortBy?: readonly string[];
}

/** Where an entry is, and what it sorts by. */
interface EntryPlace {
  readonly source: LiveEntries;
  readonly row: number;
  readonly partition: readonly Value[];
}

export interface ManifestPlan {
  readonly kept: readonly ManifestFile[];
  readonly removed: readonly ManifestFile[];
  readonly added: readonly { readonly content: ManifestFile['content']; readonly entries: readonly EntryPlace[] }[];
}

type Compare = (a: EntryPlace, b: EntryPlace) => number;

function partitionOrder(metadata: TableMetadata, { specId, sortBy }: ManifestRewrite): Compare | undefined {
  const specIds = metadata.partitionSpecs.map((spec) => spec.specId);
  if (!specIds.includes(specId)) refuse(`The table has no partition spec ${specId}.`, `It has ${specIds.join(', ')}.`);
  if (sortBy?.length === 0) refuse('sort_by must name at least one partition field.');
  const { fields } = partitionType(specById(metadata, specId), metadata);
  const names = fields.map(({ name }) => name);
  const keys = (sortBy ?? names).map((name) => {
    const index = names.indexOf(name);
    if (index < 0) refuse(`Partition spec ${specId} has no field ${name}.`, `It has ${names.join(', ') || 'none'}.`);
    return index;
  });
  if (keys.length === 0) return undefined;
  const compare = tupleComparator(keys.map((index) => fields[index].type));
  return (a, b) =>
    compare(
      keys.map((index) => a.partition[index]),
      keys.map((index) => b.partition[index]),
    );
}

/** At most `count` runs of about equal length. Entries that tie stay together. */
function divide(entries: EntryPlace[], count: number, compare: Compare | undefined): EntryPlace[][] {
  if (compare) entries.sort(compare);
  const runs: EntryPlace[][] = [];
  for (let start = 0; start < entries.length;) {
    let end = start + Math.max(1, Math.floor((entries.length - start) / (count - runs.length)));
    while (end < entries.length && compare?.(entries[end - 1], entries[end]) === 0) end++;
    runs.push(entries.slice(start, end));
    start = end;
  }
  return runs;
}

export async function planManifestRewrite(table: Table, rewrite: ManifestRewrite, job: Job): Promise<ManifestPlan> {
  const { metadata } = table;
  const compare = partitionOrder(metadata, rewrite);
  const targetBytes = targetSize(metadata.properties, MANIFEST_SIZE);
  const snapshot = currentSnapshot(metadata);
  const all = snapshot ? await readManifestList(table, snapshot, job) : [];
  const removed = new Set<ManifestFile>();
  const added: ManifestPlan['added'][number][] = [];
  for (const content of ['data', 'deletes'] as const) {
    const own = all.filter((each) => each.content === content && each.partitionSpecId === rewrite.specId);
    const count = Math.ceil(sumOf(own, ({ manifestLength }) => manifestLength) / targetBytes);
    if (own.length <= 1 && count <= 1) continue;
    const advance = startWork(job, `Reading ${plural(own.length, 'manifest')}`, own.length);
    const lists = await mapFiles(own, job, (each) => readLiveEntries(table, each, job).finally(advance));
    const places = lists.flatMap((source) =>
      source.rows.map((row) => ({ source, row, partition: source.partition(row) })),
    );
    for (const manifest of own) removed.add(manifest);
    for (const entries of divide(places, Math.max(1, count), compare)) added.push({ content, entries });
  }
  return { kept: all.filter((each) => !removed.has(each)), removed: [...removed], added };
}

/** It plans on each attempt, so it never conflicts. `onPlan` is told each plan, of which the last is committed. */
export function rewriteManifests(rewrite: ManifestRewrite, onPlan: (plan: ManifestPlan) => void): Action {
  return {
    name: 'rewrite-manifests',
    async apply(context) {
      const { table, snapshotId, job } = context;
      const { metadata } = table;
      const plan = await planManifestRewrite(table, rewrite, job);
      onPlan(plan);
      if (plan.removed.length === 0) return [];
      const writer = new ManifestWriter(context);
      const advance = startWork(job, `Writing ${plural(plan.added.length, 'manifest')}`, plan.added.length);
      const manifests: ManifestFile[] = [];
      for (const { content, entries } of plan.added) {
        manifests.push(
          await writer.write({ content, partitionSpecId: rewrite.specId }, function* () {
            for (const { source, row } of entries) yield { ...source.entry(row), status: 'existing' };
          }),
        );
        advance();
      }
      const all = [...manifests, ...plan.kept];
      const parent = currentSnapshot(metadata)!;
      const identity = { snapshotId, parentSnapshotId: parent.snapshotId, sequenceNumber: writer.sequenceNumber };
      const listed = await writeManifestList(
        table,
        { ...identity, location: writer.listLocation, manifests: all },
        job,
      );
      const snapshot: Snapshot = {
        ...identity,
        ...rowIdRange(metadata, all, listed),
        timestampMs: timestampFor(metadata, job.clock.now()),
        manifestList: writer.listLocation,
        operation: 'replace',
        summary: new Map([
          ['manifests-created', String(manifests.length)],
          ['manifests-kept', String(plan.kept.length)],
          ['manifests-replaced', String(plan.removed.length)],
          // Spark hands over finished manifests, so Java counts no entry.
          ['entries-processed', '0'],
          ...summarize({ added: [], removed: [] }, parent, metadata),
          ['engine-name', 'bergy'],
        ]),
        schemaId: metadata.currentSchemaId,
      };
      return [{ action: 'add-snapshot', snapshot }, ...moveBranch(metadata, MAIN_BRANCH, snapshotId)];
    },
  };
}

export function previewManifestRewrite({ kept, removed, added }: ManifestPlan): Preview {
  const groupOf = (content: ManifestFile['content']): string =>
    content === 'data' ? 'Data manifests' : 'Delete manifests';
  const existing = (manifests: readonly ManifestFile[], fate: 'kept' | 'removed'): PreviewFile[] =>
    manifests.map(({ content, manifestLength }) => ({
      kind: 'manifest',
      fate,
      bytes: manifestLength,
      group: groupOf(content),
    }));
  // The smallest is mostly its header, which each new manifest has once.
  const header = removed.reduce((least, { manifestLength }) => Math.min(least, manifestLength), Infinity);
  const entryCount = sumOf(added, ({ entries }) => entries.length);
  const bodies = sumOf(removed, ({ manifestLength }) => manifestLength - header);
  return buildPreview({
    summary:
      removed.length > 0
        ? `${plural(removed.length, 'manifest')} would become ${added.length}, listing the same ${plural(entryCount, 'file')}.`
        : 'No manifest needs rewriting.',
    notes: removed.length > 0 ? [FREES_NOTHING] : [],
    estimated: true,
    files: [
      ...existing(kept, 'kept'),
      ...existing(removed, 'removed'),
      ...added.map(({ content, entries }): PreviewFile => {
        const bytes = Math.round(header + (bodies * entries.length) / entryCount);
        return { kind: 'manifest', fate: 'added', bytes, group: groupOf(content) };
      }),
    ],
  });
}
