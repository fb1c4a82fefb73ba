// Reading a table's manifest lists and manifests.
import { readAvroHeader } from '../formats/avro/container';
import { BoundedCache } from '../io/bounded-cache';
import { forgetDamaged } from '../io/file-cache';
import type { Job } from '../runtime/job';
import { inlineRunner, type Task } from '../runtime/task';
import { BergyError, hasCode } from '../spec/errors';
import type { ManifestEntry, ManifestFile } from '../spec/files';
import { specById } from '../spec/metadata';
import type { Snapshot } from '../spec/model';
import { partitionType } from '../spec/partition';
import type { Schema } from '../spec/types';
import type { Value } from '../spec/values';
import { type EncodedFile, interpret } from './decode';
import { type ManifestColumns, manifestColumns, ManifestEntries } from './entries';
import { fileKey } from './file-key';
import { decodeManifestListTask, decodeManifestTask } from './tasks';
import type { TableFiles } from './table-files';

export interface ManifestSelection {
  /** Decodes the counts and bounds of these columns, and of no others. All metrics if undefined. */
  readonly columns?: readonly number[];
  /** Types the partition values. The current schema if undefined. */
  readonly schema?: Schema;
}

/** A file this small is decoded sooner than it is sent to a worker and back. */
const DECODE_IN_PLACE_BYTES = 16 * 1024;
/** Enough to hide a network's latency and keep the workers busy. */
export const FILES_AT_ONCE = 12;

// Estimates of what decoded values take in memory, a manifest's buffer aside.
const BYTES_PER_LIST_ROW = 1100;
const BYTES_PER_MANIFEST = 1200;

// These files never change, so an item is never stale.
const lists = new BoundedCache<readonly ManifestFile[]>(16 * 2 ** 20);
const manifests = new BoundedCache<{ stored: ManifestColumns; columns?: readonly number[] }>(96 * 2 ** 20);

/** Drops what was decoded from a file that is gone. */
export function forgetDecoded(table: TableFiles, path: string): void {
  for (const cache of [lists, manifests]) cache.delete(fileKey(table, path));
}

/** A copy that turns out damaged is not kept. */
async function checked<T>(table: TableFiles, path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (hasCode(error, 'CORRUPT')) {
      manifests.delete(fileKey(table, path));
      await forgetDamaged(table.resolve(path));
    }
    throw error;
  }
}

function decode<Input extends EncodedFile, Output>(task: Task<Input, Output>, input: Input, job: Job): Promise<Output> {
  const runner = input.bytes.length <= DECODE_IN_PLACE_BYTES ? inlineRunner : job.codecs;
  return runner.run(task, input, { signal: job.signal, transfer: [input.bytes.buffer as ArrayBuffer] });
}

/** Visits files a few at a time, and starts no more after a failure. The results keep the order of the items. */
export async function mapFiles<Item, Result>(
  items: readonly Item[],
  job: Job,
  visit: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results = new Array<Result>(items.length);
  let next = 0;
  async function work(): Promise<void> {
    try {
      while (next < items.length) {
        job.signal.throwIfAborted();
        const index = next++;
        results[index] = await visit(items[index]);
      }
    } finally {
      next = items.length;
    }
  }
  await Promise.all(Array.from({ length: Math.min(FILES_AT_ONCE, items.length) }, work));
  return results;
}

function checkSpecs({ metadata }: TableFiles, list: readonly ManifestFile[], location: string): void {
  const stray = list.find(
    ({ partitionSpecId }) => !metadata.partitionSpecs.some(({ specId }) => specId === partitionSpecId),
  );
  if (!stray) return;
  const message = `${location} lists a manifest of partition spec ${stray.partitionSpecId}, which the table does not have.`;
  throw new BergyError('CORRUPT', message, { location });
}

/** A snapshot's data and delete manifests. */
export async function readManifestList(
  table: TableFiles,
  snapshot: Snapshot,
  job: Job,
): Promise<readonly ManifestFile[]> {
  const path = snapshot.manifestList;
  if (snapshot.keyId !== undefined) {
    throw new BergyError('UNSUPPORTED', `Snapshot ${snapshot.snapshotId} is encrypted, which Bergy does not support.`);
  }
  const key = path ? fileKey(table, path) : `${snapshot.snapshotId} ${fileKey(table, table.metadataLocation)}`;
  let list = lists.get(key);
  if (list) return list;
  if (path === undefined) {
    list = await mapFiles(snapshot.manifests ?? [], job, (each) => describeEmbedded(table, each, snapshot, job));
  } else {
    const bytes = await table.io.read(path, job);
    list = await checked(table, path, () =>
      decode(decodeManifestListTask, { bytes, location: table.resolve(path) }, job),
    );
  }
  checkSpecs(table, list, table.resolve(path ?? table.metadataLocation));
  lists.set(key, list, (list.length + 1) * BYTES_PER_LIST_ROW);
  return list;
}

/** A v1 snapshot may hold only its manifests' paths. Each one's header then names its spec. */
async function describeEmbedded(table: TableFiles, path: string, snapshot: Snapshot, job: Job): Promise<ManifestFile> {
  const bytes = await table.io.read(path, job);
  const { metadata } = readAvroHeader(bytes, table.resolve(path));
  return {
    manifestPath: path,
    manifestLength: bytes.length,
    partitionSpecId: Number(metadata.get('partition-spec-id') ?? 0),
    content: 'data',
    sequenceNumber: 0n,
    minSequenceNumber: 0n,
    addedSnapshotId: snapshot.snapshotId,
  };
}

/** The whole file is read, whatever length the manifest list records. */
async function readColumns(
  table: TableFiles,
  path: string,
  wanted: readonly number[] | undefined,
  job: Job,
): Promise<ManifestColumns> {
  const key = fileKey(table, path);
  const cached = manifests.get(key);
  const held = cached?.columns;
  if (cached && (held === undefined || wanted?.every((id) => held.includes(id)))) return cached.stored;

  // Keeping the columns of earlier scans stops two filters from evicting each other in turn.
  const columns = wanted && [...new Set([...(held ?? []), ...wanted])];
  const location = table.resolve(path);
  const packed = await decode(decodeManifestTask, { bytes: await table.io.read(path, job), location, columns }, job);
  const stored = manifestColumns(packed, location);
  manifests.set(key, { stored, columns }, packed.buffer.byteLength + BYTES_PER_MANIFEST);
  return stored;
}

/** Gives a manifest's entries to `visit` as columns, for work that needs few of them as objects. */
export function visitManifest<T>(
  table: TableFiles,
  manifest: ManifestFile,
  job: Job,
  { schema, columns }: ManifestSelection,
  visit: (entries: ManifestEntries) => T,
): Promise<T> {
  return checked(table, manifest.manifestPath, async () => {
    const type = partitionType(specById(table.metadata, manifest.partitionSpecId), table.metadata, schema);
    const stored = await readColumns(table, manifest.manifestPath, columns, job);
    return interpret('manifest', stored.location, () => visit(new ManifestEntries(stored, manifest, type, columns)));
  });
}

/** A manifest's entries, deleted ones too. */
export function readManifest(
  table: TableFiles,
  manifest: ManifestFile,
  job: Job,
  selection: ManifestSelection = {},
): Promise<readonly ManifestEntry[]> {
  return visitManifest(table, manifest, job, selection, (entries) => entries.all());
}

/** A manifest's live entries, each made only when it is asked for. A million objects would take gigabytes. */
export interface LiveEntries {
  readonly rows: readonly number[];
  entry(row: number): ManifestEntry;
  partition(row: number): readonly Value[];
}

export function readLiveEntries(table: TableFiles, manifest: ManifestFile, job: Job): Promise<LiveEntries> {
  return visitManifest(table, manifest, job, {}, (entries) => ({
    rows: entries.liveRows(),
    entry: (row) => interpret('manifest', entries.stored.location, () => entries.entry(row)),
    partition: (row) => interpret('manifest', entries.stored.location, () => entries.partition(row)),
  }));
}

export function isLive(entry: ManifestEntry): boolean {
  return entry.status !== 'deleted';
}

/** How many live files a manifest lists, if its row of the manifest list says. */
export function liveFileCount({ addedFilesCount, existingFilesCount }: ManifestFile): number | undefined {
  return addedFilesCount === undefined || existingFilesCount === undefined
    ? undefined
    : addedFilesCount + existingFilesCount;
}
