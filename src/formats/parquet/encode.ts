// Encodes a batch as one row group, and joins row groups into a file.
// parquet-wasm makes the pages. The schema, the statistics and the footer are made here.
import { version } from '../../../package.json';
import { BergyError } from '../../spec/errors';
import { childFields, withChildFields } from '../../spec/schema';
import { isPrimitive, type NestedField, type Type } from '../../spec/types';
import { concatBytes } from '../bytes/writer';
import type { Batch, Column } from '../columns/batch';
import { fieldColumn, flatten } from '../columns/nested';
import { summarize, type ColumnSummary } from '../columns/summary';
import type { AssembledFile, EncodedBlock } from '../format';
import { leavesOf, withoutIds } from '../stored';
import { VARIANT_STRUCT } from '../variant/model';
import { bloomFilterOf, type BloomFilterOptions } from './bloom-filter';
import { MAGIC, moveChunk, type ColumnChunk, type RowGroup, type Statistics } from './model';
import { readFooter } from './read-footer';
import { statisticsOf } from './statistics';
import { knownColumns, knownFields } from './unknown';
import { withParquetWasm, type ParquetWasm } from './wasm';
import { writeFooter } from './write-footer';
import { parquetSchema, storageOf } from './write-schema';

/** Java ignores the string statistics of a writer whose name is not in this form. */
const CREATED_BY = `bergy version ${version} (build parquet-wasm)`;

export type Compression = 'UNCOMPRESSED' | 'SNAPPY' | 'GZIP' | 'BROTLI' | 'LZ4' | 'LZ4_RAW' | 'ZSTD';

export interface EncodeOptions {
  readonly compression: Compression;
  readonly pageSize: number;
  readonly dictionarySize: number;
  /** By the id of a primitive field, and of each field around it. */
  readonly bloomFilters?: ReadonlyMap<number, BloomFilterOptions>;
}

/** Its chunks start at offsets into `bytes`. */
export interface EncodedRowGroup extends RowGroup, EncodedBlock {}

/** What the codec is told: short decimals are the integers that store them, and no name can clash. */
function codecField(field: NestedField): NestedField {
  const { type, id } = field;
  let stored: Type =
    type.kind === 'variant' ? VARIANT_STRUCT : withChildFields(type, childFields(type).map(codecField));
  if (type.kind === 'decimal' && type.precision <= 18) stored = { kind: type.precision <= 9 ? 'int' : 'long' };
  return { ...field, name: `f${id}`, type: stored };
}

function writeWith(wasm: ParquetWasm, stream: Uint8Array, rowCount: number, options: EncodeOptions): Uint8Array {
  const properties = new wasm.WriterPropertiesBuilder()
    .setWriterVersion(wasm.WriterVersion.V1)
    .setCompression(wasm.Compression[options.compression])
    .setDataPageSizeLimit(options.pageSize)
    .setDictionaryPageSizeLimit(options.dictionarySize)
    .setStatisticsEnabled(wasm.EnabledStatistics.None)
    .setMaxRowGroupSize(rowCount)
    .build();
  return wasm.writeParquet(wasm.Table.fromIPCStream(stream), properties);
}

async function encodePages(fields: readonly NestedField[], batch: Batch, options: EncodeOptions): Promise<Uint8Array> {
  const { toArrowStream } = await import('../arrow/ipc');
  const stream = toArrowStream(fields.map(codecField), [batch]);
  try {
    return await withParquetWasm((wasm) => writeWith(wasm, stream, batch.length, options));
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    throw new BergyError('LIMIT', `The Parquet codec failed on a row group of ${stream.length} bytes.`, {
      hint: 'Set a smaller write.parquet.row-group-size-bytes, or write smaller values.',
      cause,
    });
  }
}

/** The filters asked for within a field, by field id. */
function bloomFiltersIn({ id, type }: NestedField, column: Column, options: EncodeOptions): [number, Uint8Array][] {
  const wanted = options.bloomFilters?.get(id);
  if (!wanted) return [];
  if (isPrimitive(type)) return [[id, bloomFilterOf(column, type, wanted)]];
  const items = type.kind === 'struct' ? column : flatten(column).elements;
  return childFields(type).flatMap((child, i) =>
    bloomFiltersIn(child, type.kind === 'list' ? items : fieldColumn(items, i), options),
  );
}

/** The batch has a column for each field, at least one row, and no null in a required field. */
export async function encodeRowGroup(
  allFields: readonly NestedField[],
  rows: Batch,
  options: EncodeOptions,
): Promise<EncodedRowGroup> {
  const [fields, batch] = [knownFields(allFields), knownColumns(allFields, rows)];
  const leaves = leavesOf(parquetSchema(fields));
  const summaries = new Map<number, ColumnSummary>();
  const statistics = new Map<number | undefined, Statistics>();
  const visit = ({ id, type }: NestedField, column: Column): void => {
    if (type.kind === 'struct') type.fields.forEach((child, i) => visit(child, fieldColumn(column, i)));
    if (!isPrimitive(type)) return;
    const summary = summarize(column, type);
    summaries.set(id, summary);
    const storage = storageOf(type);
    if (storage) statistics.set(id, statisticsOf(summary, storage, type));
  };
  const file = await encodePages(fields, batch, options);
  fields.forEach((field, i) => visit(field, batch.columns[i]));

  const [{ chunks }] = readFooter(file).rowGroups;
  const end = chunks.reduce((last, { start, size }) => Math.max(last, start + size), 0);
  // The filters follow the row group's pages.
  const filters = fields.flatMap((field, i) => bloomFiltersIn(field, batch.columns[i], options));
  const places = new Map<number | undefined, ColumnChunk['bloomFilter']>();
  let start = end - MAGIC.length;
  for (const [id, { length }] of filters) {
    places.set(id, { start, size: length });
    start += length;
  }
  return {
    rowCount: batch.length,
    bytes: concatBytes([file.subarray(MAGIC.length, end), ...filters.map(([, bytes]) => bytes)]),
    chunks: chunks.map((chunk, i) => ({
      ...moveChunk(chunk, -MAGIC.length),
      statistics: statistics.get(leaves[i].id),
      bloomFilter: places.get(leaves[i].id),
    })),
    summaries,
    columnSizes: new Map(leaves.flatMap(({ id }, i) => (id === undefined ? [] : [[id, chunks[i].size]]))),
  };
}

export function assembleFile(
  fields: readonly NestedField[],
  groups: readonly EncodedRowGroup[],
  keyValues?: ReadonlyMap<string, string>,
  plain = false,
): AssembledFile {
  const offsets: number[] = [];
  let at = MAGIC.length;
  const rowGroups = groups.map(({ rowCount, chunks, bytes }, i) => {
    offsets.push(at);
    at += bytes.length;
    return { rowCount, chunks: chunks.map((chunk) => moveChunk(chunk, offsets[i])) };
  });
  const nodes = parquetSchema(fields);
  const footer = writeFooter({
    fields: plain ? withoutIds(nodes) : nodes,
    rowGroups,
    createdBy: CREATED_BY,
    keyValues,
  });
  return { bytes: concatBytes([MAGIC, ...groups.map((group) => group.bytes), footer]), offsets };
}
