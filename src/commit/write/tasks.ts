// The sorting and encoding that writers hand to workers.
import { concatPacked, unpack, type Packed } from '../../formats/columns/packed';
import type { EncodedBlock } from '../../formats/format';
import { encodeRowGroup, type EncodeOptions } from '../../formats/parquet/encode';
import { loadFormat } from '../../formats/registry';
import type { Task } from '../../runtime/task';
import { comparator } from '../../spec/compare';
import type { FileFormat } from '../../spec/files';
import type { SortField } from '../../spec/model';
import type { NestedField, PrimitiveType } from '../../spec/types';
import type { Primitive, Value } from '../../spec/values';
import { copySplitTask } from './copy';

export interface EncodeInput {
  readonly format: FileFormat;
  readonly fields: readonly NestedField[];
  /** The block's rows, in order. */
  readonly parts: readonly Packed[];
  /** As the format made them. */
  readonly options: unknown;
}

export const encodeTask: Task<EncodeInput, EncodedBlock> = {
  name: 'encode-block',
  async run({ format, fields, parts, options }) {
    const rows = concatPacked(parts);
    if (format === 'PARQUET') return encodeRowGroup(fields, rows, options as EncodeOptions);
    return (await loadFormat(format)).encode(fields, unpack(rows), options);
  },
  transfers: ({ bytes }) => [bytes.buffer as ArrayBuffer],
};

export interface SortKey extends Pick<SortField, 'direction' | 'nullOrder'> {
  readonly type: PrimitiveType;
  readonly values: readonly Value[];
}

function rowComparator({ type, values, direction, nullOrder }: SortKey): (a: number, b: number) => number {
  const compare = comparator(type);
  const sign = direction === 'asc' ? 1 : -1;
  const nullSign = nullOrder === 'nulls-last' ? 1 : -1;
  return (a, b) => {
    const x = values[a] as Primitive | null;
    const y = values[b] as Primitive | null;
    return x === null || y === null ? nullSign * (Number(x === null) - Number(y === null)) : sign * compare(x, y);
  };
}

function compareRows(keys: readonly SortKey[]): (a: number, b: number) => number {
  const comparators = keys.map(rowComparator);
  return (a, b) => {
    let order = 0;
    for (let i = 0; order === 0 && i < comparators.length; i++) order = comparators[i](a, b);
    return order;
  };
}

/** Gives the rows in the keys' order. Rows that tie keep theirs. */
export const sortTask: Task<readonly SortKey[], Int32Array> = {
  name: 'sort-for-write',
  run: (keys) => Int32Array.from(Array.from(keys[0].values, (_, row) => row).sort(compareRows(keys))),
  transfers: (rows) => [rows.buffer as ArrayBuffer],
};

export const WRITE_TASKS = [encodeTask, sortTask, copySplitTask];
