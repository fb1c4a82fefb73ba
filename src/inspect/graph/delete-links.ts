// Which delete files apply to which data files, as a scan's own index decides it.
import type { Table } from '../../catalog/table';
import { isLive } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { DeleteIndex, referencedDataFile } from '../../scan/plan-deletes';
import type { DataFile, ManifestFile } from '../../spec/files';
import { specById } from '../../spec/metadata';
import { isUnpartitioned } from '../../spec/partition';
import type { Range, TableFileRef } from '../api/common';
import type { DeleteLink, DeleteLinkPage } from '../api/graph';
import { findEntry, identityOf, liveFilesIn, manifestsOf, withContent, type Listed } from '../contents';
import { Faults } from '../faults';
import { contentRef, pageOf, snapshotOrCurrent, type Subject } from '../subject';
import { columnName } from '../wording';

/** The live delete files of one snapshot. */
export class SnapshotDeletes {
  private readonly index: DeleteIndex;
  private readonly byFile: Map<DataFile, Listed>;

  constructor(
    table: Table,
    readonly entries: readonly Listed[],
  ) {
    this.index = new DeleteIndex(table, entries);
    this.byFile = new Map(entries.map((entry) => [entry.dataFile, entry]));
  }

  static async read(
    table: Table,
    manifests: readonly ManifestFile[],
    job: Job,
    faults?: Faults,
  ): Promise<SnapshotDeletes> {
    return new SnapshotDeletes(table, await liveFilesIn(table, withContent(manifests, 'deletes'), job, faults));
  }

  filesFor({ dataFile, sequenceNumber }: Listed): readonly DataFile[] {
    return this.index.forDataFile(dataFile, sequenceNumber);
  }

  entriesFor(data: Listed): Listed[] {
    return this.filesFor(data).map((file) => this.byFile.get(file)!);
  }
}

function scopeOf({ metadata }: Table, file: DataFile): DeleteLink['scope'] {
  if (referencedDataFile(file) !== undefined) return 'file';
  return isUnpartitioned(specById(metadata, file.specId)) ? 'table' : 'partition';
}

const SCOPES = {
  file: 'name this data file',
  partition: 'are in the same partition',
  table: 'are tied to no partition',
};

export function deleteLink(table: Subject, data: Listed, deletes: Listed, snapshotId: bigint | undefined): DeleteLink {
  const { content, equalityIds = [], fileFormat } = deletes.dataFile;
  const scope = scopeOf(table, deletes.dataFile);
  const isEquality = content === 'equality-deletes';
  const keys = equalityIds.map((id) => columnName(table.metadata, id)).join(', ');
  const what = isEquality
    ? `equality deletes on ${keys}`
    : fileFormat === 'PUFFIN'
      ? 'positions of the deletion vector'
      : 'position deletes';
  const rule = isEquality ? 'greater than' : 'at least';
  return {
    dataFile: contentRef(table, data.dataFile, snapshotId, data.manifest.manifestPath),
    deleteFile: contentRef(table, deletes.dataFile, snapshotId, deletes.manifest.manifestPath),
    dataSequenceNumber: data.sequenceNumber,
    deleteSequenceNumber: deletes.sequenceNumber,
    scope,
    reason: `The ${what} ${SCOPES[scope]}, and their sequence number ${deletes.sequenceNumber} is ${rule} the data file's ${data.sequenceNumber}.`,
  };
}

export async function deleteLinkPage(
  table: Subject,
  ref: TableFileRef,
  range: Range,
  job: Job,
): Promise<DeleteLinkPage> {
  const faults = new Faults();
  const entry =
    ref.kind === 'data' || ref.kind.endsWith('deletes') ? await faults.attempt(findEntry(table, ref, job)) : undefined;
  if (!entry || !isLive(entry)) return { items: [], total: 0, faults: faults.list };
  const manifests = await manifestsOf(table, snapshotOrCurrent(table, ref.snapshotId), job);
  const deletes = await SnapshotDeletes.read(table, manifests, job, faults);
  if (ref.kind === 'data') {
    const page = pageOf(deletes.entriesFor(entry), range, (each) => deleteLink(table, entry, each, ref.snapshotId));
    return { ...page, faults: faults.list };
  }
  const identity = identityOf(table, entry.dataFile);
  const indexed = deletes.entries.find(({ dataFile }) => identityOf(table, dataFile) === identity)?.dataFile;
  const older = withContent(manifests, 'data').filter(
    ({ minSequenceNumber }) => minSequenceNumber <= entry.sequenceNumber,
  );
  const reached = (await liveFilesIn(table, older, job, faults)).filter((data) =>
    deletes.filesFor(data).includes(indexed!),
  );
  return { ...pageOf(reached, range, (data) => deleteLink(table, data, entry, ref.snapshotId)), faults: faults.list };
}
