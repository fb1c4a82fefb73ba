// Plans the bytes that one row group's projection needs, and makes a small Parquet file of them.
import { BergyError } from '../../spec/errors';
import { leavesOf, type Projection } from '../stored';
import type { ByteRange } from '../tail';
import { MAGIC, moveChunk, rangeOf, type ColumnChunk, type LeafNode, type RowGroup } from './model';
import { storedFields } from './projection';
import { writeFooter } from './write-footer';

/** Chunks this close share a request: the bytes between them cost less than a round trip. */
const MAX_GAP = 16 * 1024;
const LZO = 3;
const LAST_KNOWN_CODEC = 7;

export interface RowGroupPlan {
  readonly ranges: readonly ByteRange[];
  /** Describes the ranges' bytes, put end to end behind the magic. */
  readonly footer: Uint8Array;
  /** As that footer has them. */
  readonly chunks: readonly ColumnChunk[];
}

export function mergeRanges(wanted: readonly ByteRange[]): ByteRange[] {
  const ranges: { start: number; end: number }[] = [];
  for (const { start, end } of wanted.toSorted((a, b) => a.start - b.start)) {
    const last = ranges.at(-1);
    if (last && start <= last.end + MAX_GAP) last.end = Math.max(last.end, end);
    else ranges.push({ start, end });
  }
  return ranges;
}

function relocate(chunk: ColumnChunk, ranges: readonly ByteRange[]): ColumnChunk {
  let at = MAGIC.length;
  let index = 0;
  for (; chunk.start > ranges[index].end; index++) at += ranges[index].end - ranges[index].start;
  return { ...moveChunk(chunk, at - ranges[index].start), statistics: undefined };
}

export function planRowGroup(group: RowGroup, projections: readonly Projection<LeafNode>[]): RowGroupPlan {
  const fields = storedFields(projections);
  const chunks = leavesOf(fields).map((leaf) => group.chunks[leaf.column]);
  const unknown = chunks.find(({ codec }) => codec === LZO || codec > LAST_KNOWN_CODEC);
  if (unknown) {
    const name = unknown.codec === LZO ? 'LZO' : `number ${unknown.codec}`;
    throw new BergyError('UNSUPPORTED', `The Parquet compression codec ${name} is not supported.`, {
      hint: 'Bergy reads Snappy, gzip, Brotli, LZ4 and Zstandard.',
    });
  }
  const ranges = mergeRanges(chunks.map(rangeOf));
  const rowGroup = { rowCount: group.rowCount, chunks: chunks.map((chunk) => relocate(chunk, ranges)) };
  return { ranges, chunks: rowGroup.chunks, footer: writeFooter({ fields, rowGroups: [rowGroup] }) };
}
