// Writes position deletes: as files of rows in format version 2, and as deletion vectors in version 3.
import { deletesByPartition } from '../../catalog/properties';
import type { Table } from '../../catalog/table';
import { constantColumn, type Batch } from '../../formats/columns/batch';
import { concat } from '../../formats/columns/select';
import { runsOf } from '../../formats/puffin/roaring';
import type { Job } from '../../runtime/job';
import { DELETE_FILE_PATH, DELETE_FILE_POS } from '../../scan/metadata-columns';
import { groupBy } from '../../spec/collections';
import { BergyError } from '../../spec/errors';
import type { DataFile } from '../../spec/files';
import { specById } from '../../spec/metadata';
import { partitionOf } from '../../spec/partition';
import type { Schema } from '../../spec/types';
import { compareBytes, compareStrings } from '../../spec/values';
import { RollingWriter, type WriteOptions } from './rolling';
import { writeVectors } from './vectors';

const SCHEMA: Schema = { schemaId: 0, fields: [DELETE_FILE_PATH, DELETE_FILE_POS], identifierFieldIds: [] };
/** A position, and a reference to a path that the rows share. */
const ROW_SIZE = 16;

export interface DeletedPositions {
  readonly file: Pick<DataFile, 'filePath' | 'specId' | 'partition'>;
  /** In any order. They may repeat. */
  readonly positions: Iterable<number | bigint>;
}

function rowsFor(path: string, deletes: readonly DeletedPositions[]): Batch {
  const sorted = BigInt64Array.from(sortedPositions(deletes), BigInt);
  const values = sorted.filter((position, i) => position !== sorted[i - 1]);
  return { length: values.length, columns: [constantColumn(path, values.length), { values, nulls: null }] };
}

function sortedPositions(deletes: readonly DeletedPositions[]): Float64Array {
  return Float64Array.from(deletes.flatMap(({ positions }) => Array.from(positions, Number))).sort();
}

/** As in Java, the counts are left out, and the bounds stay only where they name one data file. */
function trimMetrics({ valueCounts, nullValueCounts, nanValueCounts, ...file }: DataFile): DataFile {
  const { lowerBounds, upperBounds, ...withoutBounds } = file;
  const [lower, upper] = [lowerBounds?.get(DELETE_FILE_PATH.id), upperBounds?.get(DELETE_FILE_PATH.id)];
  return lower && upper && compareBytes(lower, upper) === 0 ? file : withoutBounds;
}

/**
 * Each delete file has the spec and partition of its data files, and is sorted by path and position. A deletion
 * vector hides its data file's older position deletes, so in version 3 `deletes` must include those.
 */
export async function writePositionDeletes(
  table: Table,
  deletes: Iterable<DeletedPositions>,
  job: Job,
  options: WriteOptions = {},
): Promise<DataFile[]> {
  const { metadata } = table;
  if (metadata.formatVersion === 1) {
    throw new BergyError('UNSUPPORTED', 'Format version 1 does not allow position delete files.', {
      hint: 'Use the copy-on-write mode.',
    });
  }
  if (metadata.formatVersion >= 3) {
    const byFile = [...groupBy(deletes, ({ file }) => file.filePath).values()];
    const vectors = byFile.map((parts) => ({ file: parts[0].file, runs: runsOf(sortedPositions(parts)) }));
    return writeVectors(table, vectors, job, options);
  }
  const layout = { content: 'position-deletes', schema: SCHEMA, modes: () => Infinity } as const;
  const writer = new RollingWriter(table, layout, job, options);
  const byPartition = deletesByPartition(metadata.properties);
  const scopes = groupBy(deletes, ({ file }) => (byPartition ? partitionOf(file) : file.filePath));
  for (const scope of scopes.values()) {
    const { specId, partition } = scope[0].file;
    const target = { spec: specById(metadata, specId), partition };
    const byPath = [...groupBy(scope, ({ file }) => file.filePath)].sort(([a], [b]) => compareStrings(a, b));
    const rows = concat(
      byPath.map(([path, parts]) => rowsFor(path, parts)),
      SCHEMA.fields.length,
    );
    await writer.append(target, rows, ROW_SIZE);
    writer.endFile(target);
  }
  return (await writer.finish()).map(trimMetrics);
}
