// Decodes one row group's bytes into a batch with parquet-wasm, whatever their nesting, encodings and codec.
import { concatBytes } from '../../spec/bytes';
import { BergyError } from '../../spec/errors';
import { FfiArray } from '../arrow/ffi';
import { damaged } from '../bytes/damage';
import { constantColumn, type Batch, type Column } from '../columns/batch';
import { listColumn, structColumn } from '../columns/nested';
import type { BlockBytes } from '../format';
import type { Projection } from '../stored';
import { unshred } from '../variant/shredded';
import { converter, type Physical } from './convert';
import { MAGIC, type ColumnChunk, type LeafNode, type Storage } from './model';
import { checkPages } from './pages';
import { withParquetWasm, type ParquetWasm } from './wasm';

type Read = Exclude<Projection<LeafNode>, { kind: 'constant' }>;

/** The parts are the planned ranges, then their footer. */
export interface WasmLayout {
  readonly chunks: readonly ColumnChunk[];
}

type RowGroupBytes = BlockBytes<LeafNode, WasmLayout>;

function physicalValues(array: FfiArray, { physical, length }: Storage): Physical {
  switch (physical) {
    case 'BOOLEAN':
      return array.booleans();
    case 'INT32':
      return array.numbers(Int32Array);
    case 'INT64':
      return array.numbers(BigInt64Array);
    case 'FLOAT':
      return array.numbers(Float32Array);
    case 'DOUBLE':
      return array.numbers(Float64Array);
    case 'BYTE_ARRAY':
      return array.byteArrays();
    default:
      return array.fixedArrays(length ?? 12);
  }
}

function fieldColumns(parent: FfiArray, projections: readonly Projection<LeafNode>[]): Column[] {
  let stored = 0;
  return projections.map((projection) =>
    projection.kind === 'constant'
      ? constantColumn(projection.value, parent.length)
      : columnFrom(parent.child(stored++), projection),
  );
}

function columnFrom(array: FfiArray, projection: Read): Column {
  const nulls = array.nulls();
  if (projection.kind === 'leaf') {
    const { leaf, type } = projection;
    return { values: converter(leaf, type)!(physicalValues(array, leaf), nulls), nulls };
  }
  if (projection.kind === 'struct')
    return unshred(projection, structColumn(fieldColumns(array, projection.fields), array.length, nulls));
  return listColumn(columnFrom(array.child(0), projection.element as Read), array.offsets(), nulls);
}

function decodeWith(wasm: ParquetWasm, { parts, layout, offset, rowCount, projections }: RowGroupBytes): Column[] {
  const file = concatBytes([MAGIC, ...parts]);
  for (const { start, size, valueCount } of layout.chunks) checkPages(file.subarray(start, start + size), valueCount);
  const options = { batchSize: rowCount, offset, limit: rowCount };
  const stream = wasm.readParquet(file, options).intoFFI();
  try {
    const address = stream.numArrays() === 1 ? stream.arrayAddr(0) >>> 0 : undefined;
    const rows = address === undefined ? undefined : new FfiArray(wasm.wasmMemory().buffer as ArrayBuffer, address);
    if (rows?.length !== rowCount) throw new BergyError('CORRUPT', 'a row group has fewer rows than its footer says');
    return fieldColumns(rows, projections);
  } finally {
    stream.free();
  }
}

export async function decodeWithWasm(group: RowGroupBytes): Promise<Batch> {
  const { rowCount: length, location } = group;
  try {
    return { length, columns: await withParquetWasm((wasm) => decodeWith(wasm, group)) };
  } catch (error) {
    // Running out of memory is no fault of the file.
    if (error instanceof RangeError) throw error;
    const trapped = error instanceof WebAssembly.RuntimeError;
    const reason = trapped ? new Error('a page is invalid, or too large to decode', { cause: error }) : error;
    throw damaged('Parquet file', reason, location);
  }
}
