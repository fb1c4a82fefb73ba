// Checks that every file that a table's snapshots refer to exists, and agrees with what is recorded of it.
// Nothing here trusts the cache of decoded manifests, as a file may have been damaged since it was read.
import { decodeManifestList, interpret } from '../../manifest/decode';
import { manifestColumns, ManifestEntries } from '../../manifest/entries';
import { isLive, mapFiles, readManifestList } from '../../manifest/read';
import { decodeManifestTask } from '../../manifest/tasks';
import type { Job } from '../../runtime/job';
import { groupBy, sumOf } from '../../spec/collections';
import { comparator } from '../../spec/compare';
import { isVector, type ManifestEntry, type ManifestFile } from '../../spec/files';
import { schemaOfSnapshot, specById } from '../../spec/metadata';
import type { Snapshot } from '../../spec/model';
import { partitionType } from '../../spec/partition';
import { fromBytes } from '../../spec/single-value';
import type { StructType } from '../../spec/types';
import type { Primitive } from '../../spec/values';
import type { Problem, Verification } from '../api/analysis';
import type { TableFileRef } from '../api/common';
import { identityOf, withContent } from '../contents';
import { faultOf } from '../faults';
import { lineageOf } from '../history/lineage';
import { totalCounts } from '../history/snapshots';
import { contentRef, fileRef, listRef, type Subject } from '../subject';
import { formatCount, plural } from '../../spec/amounts';
import { verifyContent, type Report } from './content';

const COUNTS = [
  ['added', 'addedFilesCount', 'addedRowsCount'],
  ['existing', 'existingFilesCount', 'existingRowsCount'],
  ['deleted', 'deletedFilesCount', 'deletedRowsCount'],
] as const;

function checkCounts(manifest: ManifestFile, entries: readonly ManifestEntry[], report: Report): void {
  for (const [status, filesKey, rowsKey] of COUNTS) {
    const own = entries.filter((entry) => entry.status === status);
    const pairs = [
      ['file', manifest[filesKey], own.length],
      ['row', manifest[rowsKey], sumOf(own, ({ dataFile }) => dataFile.recordCount)],
    ] as const;
    for (const [noun, claimed, actual] of pairs) {
      if (claimed === undefined || claimed === actual) continue;
      report(
        'count',
        `The manifest list counts ${plural(claimed, `${status} ${noun}`)}, and the manifest has ${formatCount(actual)}.`,
      );
    }
  }
}

function checkSummaries(
  { partitions = [] }: ManifestFile,
  { fields }: StructType,
  live: readonly ManifestEntry[],
  report: Report,
): void {
  if (partitions.length !== fields.length) return;
  for (const [i, { name, type }] of fields.entries()) {
    const { containsNull, lowerBound, upperBound } = partitions[i];
    const [lower, upper] = [lowerBound, upperBound].map((bound) =>
      bound && type.kind !== 'uuid' ? fromBytes(type, bound) : undefined,
    );
    const compare = comparator(type);
    const isOutside = (value: Primitive | null): boolean => {
      if (value === null || Number.isNaN(value)) return value === null && !containsNull;
      return (lower !== undefined && compare(value, lower) < 0) || (upper !== undefined && compare(value, upper) > 0);
    };
    const outside = live.filter(({ dataFile }) => isOutside(dataFile.partition[i] as Primitive | null)).length;
    if (outside > 0)
      report('bounds', `The manifest list's range of ${name} leaves out ${plural(outside, 'file')} of the manifest.`);
  }
}

class Verifier {
  readonly problems: Problem[] = [];
  filesChecked = 0;
  private readonly seen = new Set<string>();
  /** By path, for the manifests that could be read. */
  private readonly contents = new Map<string, { files: number; records: number; vectorsOf: string[] }>();

  constructor(
    private readonly table: Subject,
    private readonly job: Job,
  ) {}

  /** Whatever `check` throws is a problem with that file. */
  async visit<T>(file: TableFileRef, check: (report: Report) => Promise<T>): Promise<T | undefined> {
    const report: Report = (kind, detail) => void this.problems.push({ kind, file, detail });
    this.filesChecked++;
    try {
      return await check(report);
    } catch (error) {
      const { code, message } = faultOf(error);
      report(code === 'NOT_FOUND' ? 'missing' : code === 'UNSUPPORTED' ? 'unchecked' : 'unreadable', message);
      return undefined;
    }
  }

  private isNew(key: string): boolean {
    return !this.seen.has(key) && Boolean(this.seen.add(key));
  }

  async snapshot(snapshot: Snapshot): Promise<void> {
    const { table, job } = this;
    const { manifestList: path } = snapshot;
    const file = listRef(table, snapshot) ?? fileRef(table, 'metadata', table.metadataLocation);
    await this.visit(file, async (report) => {
      const manifests =
        path === undefined || snapshot.keyId !== undefined
          ? await readManifestList(table, snapshot, job)
          : decodeManifestList({ bytes: await table.io.read(path, job), location: table.resolve(path) });
      for (const manifest of manifests) if (this.isNew(manifest.manifestPath)) await this.manifest(snapshot, manifest);

      const vectorsOf = manifests.flatMap(({ manifestPath }) => this.contents.get(manifestPath)?.vectorsOf ?? []);
      for (const [data, { length }] of groupBy(vectorsOf, (each) => each)) {
        if (length > 1)
          report(
            'count',
            `Snapshot ${snapshot.snapshotId} has ${length} deletion vectors for ${data}, and may have one.`,
          );
      }

      const totals = totalCounts(snapshot);
      const sum = (content: ManifestFile['content'], key: 'files' | 'records'): number =>
        sumOf(withContent(manifests, content), ({ manifestPath }) => this.contents.get(manifestPath)?.[key] ?? NaN);
      const pairs = [
        ['data file', totals.dataFiles, sum('data', 'files')],
        ['delete file', totals.deleteFiles, sum('deletes', 'files')],
        ['row', totals.records, sum('data', 'records')],
      ] as const;
      for (const [noun, claimed, actual] of pairs) {
        if (claimed === undefined || Number.isNaN(actual) || claimed === actual) continue;
        report(
          'count',
          `The summary of snapshot ${snapshot.snapshotId} counts ${plural(claimed, noun)}, and its manifests have ${formatCount(actual)}.`,
        );
      }
    });
  }

  private async manifest(snapshot: Snapshot, manifest: ManifestFile): Promise<void> {
    const { table, job } = this;
    const { manifestPath: path, manifestLength } = manifest;
    const schema = schemaOfSnapshot(table.metadata, snapshot);
    const live = await this.visit(fileRef(table, 'manifest', path, snapshot.snapshotId), async (report) => {
      const bytes = await table.io.read(path, job);
      if (bytes.length !== manifestLength) {
        report(
          'size',
          `The manifest list records ${plural(manifestLength, 'byte')}, and the manifest has ${formatCount(bytes.length)}.`,
        );
      }
      const type = partitionType(specById(table.metadata, manifest.partitionSpecId), table.metadata, schema);
      const location = table.resolve(path);
      const packed = await job.codecs.run(decodeManifestTask, { bytes, location }, { signal: job.signal });
      const stored = manifestColumns(packed, location);
      const entries = interpret('manifest', location, () => new ManifestEntries(stored, manifest, type).all());
      checkCounts(manifest, entries, report);
      checkSummaries(manifest, type, entries.filter(isLive), report);
      return entries.filter(isLive).map(({ dataFile }) => dataFile);
    });
    if (!live) return;
    const vectorsOf = live
      .filter(isVector)
      .map((vector) => table.resolve(vector.referencedDataFile ?? vector.filePath));
    this.contents.set(path, { files: live.length, records: sumOf(live, ({ recordCount }) => recordCount), vectorsOf });
    const files = live.filter((file) => this.isNew(identityOf(table, file)));
    job.meter.filesTotal += files.length;
    job.meter.filesPlanned += files.length;
    await mapFiles(files, job, async (file) => {
      await this.visit(contentRef(table, file, snapshot.snapshotId, path), (report) =>
        verifyContent(table, schema, file, job, report),
      );
      job.meter.filesRead++;
    });
  }
}

/** Each file is checked once, under the newest snapshot that lists it. Earlier metadata files are not needed, so may be gone. */
export async function verifyTable(table: Subject, given: Job): Promise<Verification> {
  // A cached copy would hide that a file has gone.
  const job = { ...given, uncached: true };
  const verifier = new Verifier(table, job);
  const { statistics, partitionStatistics } = table.metadata;
  for (const { snapshot } of lineageOf(table.metadata).places.toReversed()) await verifier.snapshot(snapshot);
  for (const { statisticsPath: path, fileSizeInBytes: size } of [...statistics, ...partitionStatistics]) {
    await verifier.visit(fileRef(table, 'statistics', path), async (report) => {
      const { length } = await table.io.readTail(path, 1, size, job);
      if (length !== size)
        report(
          'size',
          `The metadata records ${plural(size, 'byte')}, and the statistics file has ${formatCount(length)}.`,
        );
    });
  }
  const { filesChecked, problems } = verifier;
  return { filesChecked, problems, problemCount: problems.length };
}
