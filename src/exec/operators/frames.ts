// Where each row's partition, peers and window frame lie among rows that are sorted for a window.
import { valueAt, type Batch } from '../../formats/columns/batch';
import { comparator } from '../compare';
import { evaluate } from '../eval/evaluate';
import type { FrameBound, SortKey } from '../plan/plan';
import type { Attribute } from '../plan/scalar';

/** For each row, a run of rows from `start` up to, but not including, `end`. */
export interface Spans {
  readonly start: Int32Array;
  readonly end: Int32Array;
}

export interface WindowRows {
  readonly batch: Batch;
  readonly layout: readonly Attribute[];
  readonly orderBy: readonly SortKey[];
  readonly partitions: Spans;
  readonly peers: Spans;
}

/** The runs of rows that `continues` joins to the row before. */
export function spansOf(length: number, continues: (row: number) => boolean): Spans {
  const [start, end] = [new Int32Array(length), new Int32Array(length)];
  for (let first = 0, row = 1; row <= length; row++) {
    if (row < length && continues(row)) continue;
    start.fill(first, first, row);
    end.fill(row, first, row);
    first = row;
  }
  return { start, end };
}

export function boundRows(bound: FrameBound, side: keyof Spans, rows: WindowRows): Int32Array {
  const { partitions } = rows;
  switch (bound.kind) {
    case 'unbounded':
      return partitions[side];
    case 'peers':
      return rows.peers[side];
    case 'rows': {
      const offset = bound.offset + (side === 'end' ? 1 : 0);
      return partitions.start.map((start, row) => Math.min(Math.max(row + offset, start), partitions.end[row]));
    }
    case 'range':
      return rangeRows(bound, side, rows);
  }
}

function rangeRows(bound: FrameBound & { kind: 'range' }, side: keyof Spans, rows: WindowRows): Int32Array {
  const { batch, layout, partitions, peers } = rows;
  const [keys, limits] = [evaluate(bound.key, layout, batch), evaluate(bound.limit, layout, batch)];
  const [{ descending, nullsFirst }] = rows.orderBy;
  const compare = comparator(bound.key.type);
  return partitions.start.map((start, row) => {
    const limit = valueAt(limits, row);
    if (limit === null) return peers[side][row];
    let [low, high] = [start, partitions.end[row]];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const key = valueAt(keys, middle);
      const order = key === null ? (nullsFirst ? -1 : 1) : compare(key, limit) * (descending ? -1 : 1);
      if (order < 0 || (order === 0 && side === 'end')) low = middle + 1;
      else high = middle;
    }
    return low;
  });
}
