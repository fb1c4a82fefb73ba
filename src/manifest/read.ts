// Reading a table's manifest lists and manifests.
import { readAvroHeader } from '../formats/avro/container';
import { forgetDamaged } from '../io/file-cache';
import type { Job } from '../runtime/job';
import { inlineRunner, type Task } from '../runtime/task';
import { BergyError, hasCode } from '../spec/errors';
import type { DataFile, ManifestEntry, ManifestFile } from '../spec/files';
import { specById } from '../spec/metadata';
import type { Snapshot } from '../spec/model';
import { partitionType } from '../spec/partition';
import type { Schema } from '../spec/types';
import { BoundedCache, fileKey } from './cache';
import type { EncodedFile } from './decode';
import { decodeManifestListTask, decodeManifestTask } from './tasks';
import type { TableFiles } from './table-files';

export interface ManifestSelection {
  /** Decodes the counts and bounds of these columns, and perhaps of no others. All metrics if undefined. */
  readonly columns?: readonly number[];
  /** Types the partition values. The current schema if undefined. */
  readonly schema?: Schema;
}

/** A file this small is decoded sooner than it is sent to a worker and back. */
const DECODE_IN_PLACE_BYTES = 16 * 1024;
/** Enough to hide a network's latency and keep the workers busy. */
const FILES_AT_ONCE = 12;

// Estimates of what decoded values take in memory.
const BYTES_PER_RECORD = 600;
const BYTES_PER_COLUMN = 500;

const lists = new BoundedCache<readonly ManifestFile[]>(16 * 2 ** 20);
const manifests = new BoundedCache<{ entries: readonly ManifestEntry[]; columns?: readonly number[] }>(96 * 2 ** 20);

function decode<Input extends EncodedFile, Output>(task: Task<Input, Output>, input: Input, job: Job): Promise<Output> {
  const runner = input.bytes.length <= DECODE_IN_PLACE_BYTES ? inlineRunner : job.codecs;
  return runner
    .run(task, input, { signal: job.signal, transfer: [input.bytes.buffer as ArrayBuffer] })
    .catch(async (error: unknown) => {
      if (hasCode(error, 'CORRUPT')) await forgetDamaged(input.location);
      throw error;
    });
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
  const key = `${snapshot.snapshotId} ${fileKey(table, path ?? table.metadataLocation)}`;
  let list = lists.get(key);
  if (list) return list;
  if (path === undefined) {
    list = await mapFiles(snapshot.manifests ?? [], job, (each) => describeEmbedded(table, each, snapshot, job));
  } else {
    const bytes = await table.io.read(path, job);
    list = await decode(decodeManifestListTask, { bytes, location: table.resolve(path) }, job);
  }
  checkSpecs(table, list, table.resolve(path ?? table.metadataLocation));
  lists.set(key, list, (list.length + 1) * (BYTES_PER_RECORD + BYTES_PER_COLUMN));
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

/** A manifest's entries, deleted ones too. The whole file is read, whatever length the manifest list records. */
export async function readManifest(
  table: TableFiles,
  manifest: ManifestFile,
  job: Job,
  selection: ManifestSelection = {},
): Promise<readonly ManifestEntry[]> {
  const { manifestPath, partitionSpecId, sequenceNumber, addedSnapshotId, firstRowId } = manifest;
  const type = partitionType(specById(table.metadata, partitionSpecId), table.metadata, selection.schema);
  const inherited = `${partitionSpecId} ${sequenceNumber} ${addedSnapshotId} ${firstRowId}`;
  const key = `${inherited} ${type.fields.map((field) => field.type.kind).join()} ${fileKey(table, manifestPath)}`;
  const cached = manifests.get(key);
  const held = cached?.columns;
  if (cached && (held === undefined || selection.columns?.every((id) => held.includes(id)))) return cached.entries;

  // Keeping the columns of earlier scans stops two filters from evicting each other in turn.
  const columns = selection.columns && [...new Set([...(held ?? []), ...selection.columns])].sort((a, b) => a - b);
  const bytes = await table.io.read(manifestPath, job);
  const input = { bytes, location: table.resolve(manifestPath), manifest, partitionType: type, columns };
  const entries = await decode(decodeManifestTask, input, job);
  const size = entries.reduce((sum, { dataFile }) => sum + sizeInMemory(dataFile), BYTES_PER_RECORD);
  manifests.set(key, { entries, columns }, size);
  return entries;
}

function sizeInMemory({ valueCounts, lowerBounds }: DataFile): number {
  return BYTES_PER_RECORD + BYTES_PER_COLUMN * Math.max(valueCounts?.size ?? 0, lowerBounds?.size ?? 0);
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
