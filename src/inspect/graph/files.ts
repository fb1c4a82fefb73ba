// The data and delete files of a snapshot or of one manifest, singly or by partition.
import { isLive } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { groupBy } from '../../spec/collections';
import { tupleComparator } from '../../spec/compare';
import { contentSize } from '../../spec/files';
import { snapshotById } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import { partitionOf } from '../../spec/partition';
import type { Change, Range } from '../api/common';
import type { FileNode, FilePage, FileScope, PartitionGroup, PartitionPage } from '../api/graph';
import { entriesIn, isData, type Listed, manifestsOf, totalsOf } from '../contents';
import { Faults } from '../faults';
import { briefOf } from '../history/lineage';
import { contentRef, pageOf, snapshotOf, type Subject } from '../subject';
import { partitionLabel, partitionTypes } from '../wording';

function changeOf({ status, snapshotId }: Listed, at: bigint): Change {
  if (status === 'deleted') return 'dropped';
  return snapshotId === at ? 'added' : 'reused';
}

/** `snapshotId` is a snapshot that has the entry's manifest. */
export function fileNode(
  table: Subject,
  entry: Listed,
  snapshotId: bigint,
  change: Change = changeOf(entry, snapshotId),
): FileNode {
  const { metadata } = table;
  const { dataFile: file, manifest } = entry;
  // A dropped file is best seen where it was still live, with the deletes that it had.
  const before = isLive(entry)
    ? undefined
    : snapshotById(metadata, snapshotById(metadata, snapshotId)?.parentSnapshotId);
  return {
    file: before
      ? contentRef(table, file, before.snapshotId)
      : contentRef(table, file, snapshotId, manifest.manifestPath),
    format: file.fileFormat,
    bytes: contentSize(file),
    records: file.recordCount,
    specId: file.specId,
    partition: partitionLabel(metadata, file),
    sequenceNumber: entry.sequenceNumber,
    snapshot: briefOf(metadata, entry.snapshotId),
    change,
  };
}

async function entriesOfScope(table: Subject, scope: FileScope, job: Job, faults: Faults): Promise<Listed[]> {
  const { snapshotId, manifest, partition } = scope;
  const all = await manifestsOf(table, snapshotOf(table, snapshotId), job, faults);
  const manifests =
    manifest === undefined ? all : all.filter(({ manifestPath }) => manifestPath === manifest).slice(0, 1);
  return (await entriesIn(table, manifests, job, faults)).filter(
    (entry) =>
      (isLive(entry) || (manifest !== undefined && entry.snapshotId === snapshotId)) &&
      (partition === undefined || partitionOf(entry.dataFile) === partition),
  );
}

export async function filePage(table: Subject, scope: FileScope, range: Range, job: Job): Promise<FilePage> {
  const faults = new Faults();
  const entries = await entriesOfScope(table, scope, job, faults);
  return { ...pageOf(entries, range, (entry) => fileNode(table, entry, scope.snapshotId)), faults: faults.list };
}

export function partitionGroup(
  metadata: TableMetadata,
  entries: readonly Listed[],
  snapshotId: bigint,
): PartitionGroup {
  const [{ dataFile }] = entries;
  const live = entries.filter(isLive);
  return {
    key: partitionOf(dataFile),
    label: partitionLabel(metadata, dataFile),
    specId: dataFile.specId,
    data: totalsOf(live.filter(isData)),
    deletes: totalsOf(live.filter((entry) => !isData(entry))),
    added: live.filter((entry) => entry.snapshotId === snapshotId).length,
    dropped: entries.length - live.length,
  };
}

export async function partitionPage(table: Subject, scope: FileScope, range: Range, job: Job): Promise<PartitionPage> {
  const faults = new Faults();
  const entries = await entriesOfScope(table, scope, job, faults);
  const groups = [...groupBy(entries, ({ dataFile }) => dataFile.specId)]
    .sort(([a], [b]) => a - b)
    .flatMap(([specId, ofSpec]) => {
      const compare = tupleComparator(partitionTypes(table.metadata, specId));
      const byValue = [...groupBy(ofSpec, ({ dataFile }) => partitionOf(dataFile)).values()];
      return byValue.sort(([a], [b]) => compare(a.dataFile.partition, b.dataFile.partition));
    });
  const page = pageOf(groups, range, (group) => partitionGroup(table.metadata, group, scope.snapshotId));
  return { ...page, fileCount: entries.length, faults: faults.list };
}
