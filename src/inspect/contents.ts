// The data and delete files that snapshots list. Given `Faults`, a function skips what it cannot read.
import type { Table } from '../catalog/table';
import { isLive, mapFiles, readManifest, readManifestList } from '../manifest/read';
import type { Job } from '../runtime/job';
import { DELETE_FILE_PATH } from '../scan/metadata-columns';
import { groupBy, sumOf } from '../spec/collections';
import { BergyError } from '../spec/errors';
import { contentSize, type DataFile, type ManifestEntry, type ManifestFile } from '../spec/files';
import type { Snapshot } from '../spec/model';
import type { TableFileRef, Totals } from './api/common';
import { Faults } from './faults';
import { snapshotOrCurrent } from './subject';

/** An entry, and the manifest that holds it. */
export interface Listed extends ManifestEntry {
  readonly manifest: ManifestFile;
}

export interface Difference<Item> {
  readonly added: Item[];
  readonly dropped: Item[];
  readonly kept: Item[];
}

export async function manifestsOf(
  table: Table,
  snapshot: Snapshot | undefined,
  job: Job,
  faults?: Faults,
): Promise<readonly ManifestFile[]> {
  if (!snapshot) return [];
  const reading = readManifestList(table, snapshot, job);
  return faults ? ((await faults.attempt(reading)) ?? []) : reading;
}

/** Deleted entries too. They have no metrics but those that tie position deletes to one file. */
export async function entriesIn(
  table: Table,
  manifests: readonly ManifestFile[],
  job: Job,
  faults?: Faults,
): Promise<Listed[]> {
  const read = async (manifest: ManifestFile): Promise<Listed[]> => {
    const columns = manifest.content === 'deletes' ? [DELETE_FILE_PATH.id] : [];
    return (await readManifest(table, manifest, job, { columns })).map((entry) => ({ ...entry, manifest }));
  };
  const lists = await mapFiles(manifests, job, async (each) =>
    faults ? ((await faults.attempt(read(each))) ?? []) : read(each),
  );
  return lists.flat();
}

export async function liveFilesIn(
  table: Table,
  manifests: readonly ManifestFile[],
  job: Job,
  faults?: Faults,
): Promise<Listed[]> {
  return (await entriesIn(table, manifests, job, faults)).filter(isLive);
}

export function withContent(manifests: readonly ManifestFile[], content: ManifestFile['content']): ManifestFile[] {
  return manifests.filter((manifest) => manifest.content === content);
}

export function isData({ dataFile }: ManifestEntry): boolean {
  return dataFile.content === 'data';
}

/** The same for two entries of one file, or of one deletion vector. */
export function identityOf(
  table: Table,
  { filePath, contentOffset }: Pick<DataFile, 'filePath' | 'contentOffset'>,
): string {
  return `${contentOffset ?? ''} ${table.resolve(filePath)}`;
}

export function totalsOf(entries: readonly ManifestEntry[]): Totals {
  return {
    files: entries.length,
    bytes: sumOf(entries, ({ dataFile }) => contentSize(dataFile)),
    records: sumOf(entries, ({ dataFile }) => Math.max(0, dataFile.recordCount)),
  };
}

/** As multisets. `kept` has the items of `after`. */
export function differenceOf<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
): Difference<Item> {
  const unmatched = groupBy(before, keyOf);
  const [added, kept]: Item[][] = [[], []];
  for (const item of after) (unmatched.get(keyOf(item))?.pop() === undefined ? added : kept).push(item);
  return { added, kept, dropped: [...unmatched.values()].flat() };
}

export function manifestDifference(
  table: Table,
  before: readonly ManifestFile[],
  after: readonly ManifestFile[],
): Difference<ManifestFile> {
  return differenceOf(before, after, ({ manifestPath }) => table.resolve(manifestPath));
}

/** Reads only the manifests that differ, so `kept` lacks the files of the others. */
export async function fileDifference(
  table: Table,
  manifests: Difference<ManifestFile>,
  job: Job,
  faults?: Faults,
): Promise<Difference<Listed>> {
  const before = await liveFilesIn(table, manifests.dropped, job, faults);
  const after = await liveFilesIn(table, manifests.added, job, faults);
  return differenceOf(before, after, ({ dataFile }) => identityOf(table, dataFile));
}

/** A file's entry in the snapshot that its reference names: a live one if there is one. */
export async function findEntry(table: Table, ref: TableFileRef, job: Job): Promise<Listed> {
  const snapshot = snapshotOrCurrent(table, ref.snapshotId);
  const all = withContent(await manifestsOf(table, snapshot, job), ref.kind === 'data' ? 'data' : 'deletes');
  const location = table.resolve(ref.path);
  const isIt = ({ dataFile: { filePath, contentOffset } }: Listed): boolean =>
    (ref.contentOffset ?? contentOffset) === contentOffset && table.resolve(filePath) === location;
  const faults = new Faults();
  for (const manifests of [all.filter(({ manifestPath }) => manifestPath === ref.manifest), all]) {
    const found = (await entriesIn(table, manifests, job, faults)).filter(isIt);
    if (found.length > 0) return found.find(isLive) ?? found[0];
  }
  const [fault] = faults.list;
  if (fault) throw new BergyError(fault.code, fault.message, fault);
  throw new BergyError('NOT_FOUND', `Snapshot ${snapshot?.snapshotId} does not list ${ref.path}.`, { location });
}
