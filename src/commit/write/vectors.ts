// Writes deletion vectors, all in one Puffin file.
import type { Table } from '../../catalog/table';
import { writePuffin, type NewBlob } from '../../formats/puffin/container';
import { DELETION_VECTOR_TYPE, writeDeletionVector } from '../../formats/puffin/deletion-vector';
import { cardinalityOf, type Runs } from '../../formats/puffin/roaring';
import type { Job } from '../../runtime/job';
import { POSITION_COLUMN } from '../../scan/metadata-columns';
import type { DataFile } from '../../spec/files';
import { dataLocation } from './locations';
import type { WriteOptions } from './rolling';

export interface NewVector {
  readonly file: Pick<DataFile, 'filePath' | 'specId' | 'partition'>;
  readonly runs: Runs;
}

/** A blob is written before its snapshot has an id or a sequence number. */
const INHERITED = -1n;

function blobOf({ file, runs }: NewVector): NewBlob {
  return {
    type: DELETION_VECTOR_TYPE,
    fields: [POSITION_COLUMN.id],
    snapshotId: INHERITED,
    sequenceNumber: INHERITED,
    properties: new Map([
      ['referenced-data-file', file.filePath],
      ['cardinality', String(cardinalityOf(runs))],
    ]),
    bytes: writeDeletionVector(runs),
  };
}

/** Gives a manifest entry's file for each vector that is not empty. */
export async function writeVectors(
  table: Table,
  all: readonly NewVector[],
  job: Job,
  options: WriteOptions,
): Promise<DataFile[]> {
  const vectors = all.filter(({ runs }) => runs.length > 0);
  if (vectors.length === 0) return [];
  const { bytes, blobs } = await writePuffin(vectors.map(blobOf));
  const fileSizeInBytes = bytes.length;
  // The file serves every partition, so it lies in the folder of none.
  const name = `00000-0-${job.ids.uuid()}-00001-deletes.puffin`;
  const filePath = dataLocation(table.metadata, { specId: 0, fields: [] }, [], name);
  options.onFile?.(filePath);
  await table.io.write(filePath, bytes, job);
  return vectors.map(({ file, runs }, i) => ({
    content: 'position-deletes',
    filePath,
    fileFormat: 'PUFFIN',
    specId: file.specId,
    partition: file.partition,
    recordCount: cardinalityOf(runs),
    fileSizeInBytes,
    referencedDataFile: file.filePath,
    contentOffset: blobs[i].offset,
    contentSizeInBytes: blobs[i].length,
  }));
}
