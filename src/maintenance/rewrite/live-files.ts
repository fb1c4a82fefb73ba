// A snapshot's live files, and which of its delete files still matter.
import type { Table } from '../../catalog/table';
import { listEntries } from '../../inspect/listing';
import { isLive } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { DELETE_FILE_PATH } from '../../scan/metadata-columns';
import { DeleteIndex } from '../../scan/plan-deletes';
import { type DataFile, isVector, type ManifestEntry } from '../../spec/files';
import type { Snapshot } from '../../spec/model';
import { partitionOf } from '../../spec/partition';

export type Entry = Pick<ManifestEntry, 'dataFile' | 'sequenceNumber'>;

export interface LiveFiles {
  readonly data: readonly Entry[];
  readonly deletes: readonly Entry[];
}

export async function liveFiles(table: Table, snapshot: Snapshot | undefined, job: Job): Promise<LiveFiles> {
  const snapshots = snapshot ? [snapshot] : [];
  const data = await listEntries(table, snapshots, job, { content: 'data', columns: [] });
  const deletes = await listEntries(table, snapshots, job, { content: 'deletes', columns: [DELETE_FILE_PATH.id] });
  return { data: data.filter(isLive), deletes: deletes.filter(isLive) };
}

/** The delete files that apply to no data file. */
export function spentDeletes(table: Table, { data, deletes }: LiveFiles): Entry[] {
  const index = new DeleteIndex(table, deletes);
  const lists = new Set(data.map(({ dataFile, sequenceNumber }) => index.forDataFile(dataFile, sequenceNumber)));
  const applied = new Set([...lists].flat());
  return deletes.filter(({ dataFile }) => !applied.has(dataFile));
}

/**
 * What `remove-dangling-deletes` removes. As in Java, that is only the delete files older than all data of their
 * partition, and none in a table that was never partitioned. Unlike there, one that still applies always stays.
 */
export function danglingDeletes(table: Table, files: LiveFiles): DataFile[] {
  const specs = table.metadata.partitionSpecs;
  if (specs.length === 1 && specs[0].fields.length === 0) return [];
  const oldest = new Map<string, bigint>();
  for (const { dataFile, sequenceNumber } of files.data) {
    const key = partitionOf(dataFile);
    if (sequenceNumber < (oldest.get(key) ?? Infinity)) oldest.set(key, sequenceNumber);
  }
  return spentDeletes(table, files)
    .filter(({ dataFile, sequenceNumber }) => {
      const least = oldest.get(partitionOf(dataFile)) ?? Infinity;
      return (
        isVector(dataFile) ||
        (dataFile.content === 'equality-deletes' ? sequenceNumber <= least : sequenceNumber < least)
      );
    })
    .map(({ dataFile }) => dataFile);
}
