// The part of a write that any worker can do: it checks rows, finds their partitions, and packs them.
import type { Batch } from '../../formats/columns/batch';
import { buffersOfPacked, pack, type Packed } from '../../formats/columns/packed';
import { take } from '../../formats/columns/select';
import { sizeOfBatch } from '../../formats/columns/size';
import type { PartitionSpec } from '../../spec/model';
import type { NestedField } from '../../spec/types';
import { partitioner, type Partition } from './fan-out';
import { checkRequired } from './required';

/** A row group is made of whole pieces and of copies of those at its ends, so a piece is a fraction of one. */
const PIECE_ROWS = 16 * 1024;

/** How a writer wants its rows divided. Plain data. */
export interface Division {
  readonly fields: readonly NestedField[];
  readonly spec: PartitionSpec;
}

/** Rows of one partition, which share no buffer with any others. */
export interface Piece extends Partition {
  readonly rows: Packed;
  /** What they take in memory as a batch. */
  readonly size: number;
}

/** Copies the batch's rows, or only those that are `kept`. They keep their order within each partition. */
export function divide(division: Division, batch: Batch, kept?: Int32Array): Piece[] {
  const { fields, spec } = division;
  if (kept && spec.fields.length > 0) return divide(division, take(batch, kept));
  const partitions = kept ? [{ key: '', partition: [], rows: kept }] : partitioner(division, spec)(batch);
  const pieces: Piece[] = [];
  for (const { key, partition, rows } of partitions) {
    for (let start = 0; start < rows.length; start += PIECE_ROWS) {
      const part = take(batch, rows.subarray(start, start + PIECE_ROWS));
      checkRequired(fields, part);
      pieces.push({ key, partition, rows: pack(fields, part), size: sizeOfBatch(part) });
    }
  }
  return pieces;
}

export function buffersOfPieces(pieces: readonly Piece[]): ArrayBuffer[] {
  return buffersOfPacked(pieces.map(({ rows }) => rows));
}
