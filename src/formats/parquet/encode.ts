// Encodes a batch as one row group, and joins row groups into a file.
// parquet-wasm makes the pages that `write-chunk.ts` does not. The schema, the statistics and the footer are made here.
import { version } from '../../../package.json';
import { concatBytes } from '../../spec/bytes';
import { BergyError } from '../../spec/errors';
import { childFields, withChildFields } from '../../spec/schema';
import { isPrimitive, type NestedField, type Type } from '../../spec/types';
import type { Batch } from '../columns/batch';
import { fieldColumn, flatten } from '../columns/nested';
import { pack, unpack, unpackColumn, type Packed, type PackedColumn } from '../columns/packed';
import { summarizePacked } from '../columns/packed-summary';
import type { ColumnSummary } from '../columns/summary';
import { loadZstd } from '../compression/zstd-wasm';
import type { AssembledFile, EncodedBlock } from '../format';
import { leavesOf, withoutIds } from '../stored';
import { VARIANT_STRUCT } from '../variant/model';
import { bloomFilterOf, type BloomFilterOptions } from './bloom-filter';
import { MAGIC, moveChunk, type ColumnChunk, type RowGroup, type Statistics } from './model';
import { readFooter } from './read-footer';
import { statisticsOf } from './statistics';
import { knownColumns, knownFields } from './unknown';
import { withParquetWasm, type ParquetWasm } from './wasm';
import { writeChunk, writesChunkOf, type PageOptions, type WrittenChunk } from './write-chunk';
import { writeFooter } from './write-footer';
import { parquetSchema, storageOf } from './write-schema';

/** Java ignores the string statistics of a writer whose name is not in this form. */
const CREATED_BY = `bergy version ${version} (build parquet-wasm)`;
/** As in pyarrow and parquet-wasm. */
const ZSTD_LEVEL = 1;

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
    if (String(cause).includes('DepthLimitReached')) {
      throw new BergyError('LIMIT', 'The Parquet codec cannot write a type that is nested more than 60 levels deep.', {
        hint: "Set the table's write.format.default to 'orc' or 'avro'.",
        cause,
      });
    }
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    throw new BergyError('LIMIT', `The Parquet codec failed on a row group of ${stream.length} bytes.`, {
      hint: 'Set a smaller write.parquet.row-group-size-bytes, or write smaller values.',
      cause,
    });
  }
}

/** The chunks of the fields' leaves, as parquet-wasm writes them. */
async function chunksByWasm(
  fields: readonly NestedField[],
  rows: Packed,
  options: EncodeOptions,
): Promise<WrittenChunk[]> {
  if (fields.length === 0) return [];
  const file = await encodePages(knownFields(fields), knownColumns(fields, unpack(rows)), options);
  return readFooter(file).rowGroups[0].chunks.map((chunk) => ({
    chunk: moveChunk(chunk, -chunk.start),
    parts: [file.subarray(chunk.start, chunk.start + chunk.size)],
  }));
}

/** Undefined for a codec that only parquet-wasm has. */
async function pageOptions(options: EncodeOptions): Promise<PageOptions | undefined> {
  if (options.compression === 'UNCOMPRESSED') return { ...options, codec: 0, compress: (page) => page.slice() };
  if (options.compression !== 'ZSTD') return undefined;
  const zstd = await loadZstd();
  return { ...options, codec: 6, compress: (page) => zstd.compress(page, ZSTD_LEVEL) };
}

/** A chunk for each leaf. */
async function writeChunks(
  fields: readonly NestedField[],
  { length, columns }: Packed,
  options: EncodeOptions,
): Promise<WrittenChunk[]> {
  const pages = await pageOptions(options);
  const isOwn = ({ type }: NestedField): boolean => pages !== undefined && writesChunkOf(type);
  const goesToWasm = fields.map((field) => !isOwn(field) && field.type.kind !== 'unknown');
  const others = await chunksByWasm(
    fields.filter((_, i) => goesToWasm[i]),
    { length, columns: columns.filter((_, i) => goesToWasm[i]) },
    options,
  );
  return fields.flatMap((field, i) => {
    if (isOwn(field)) return [writeChunk(field, columns[i], length, pages!)];
    return goesToWasm[i] ? others.splice(0, leavesOf(parquetSchema([field])).length) : [];
  });
}

/** The filters asked for within a field, by field id. */
function bloomFiltersIn(
  { id, type }: NestedField,
  packed: PackedColumn,
  options: EncodeOptions,
): [number, Uint8Array][] {
  const wanted = options.bloomFilters?.get(id);
  if (!wanted) return [];
  const column = unpackColumn(packed);
  if (isPrimitive(type)) return [[id, bloomFilterOf(column, type, wanted)]];
  const items = type.kind === 'struct' ? column : flatten(column).elements;
  return childFields(type).flatMap((child, i) =>
    bloomFiltersIn(child, type.kind === 'list' ? items : fieldColumn(items, i), options),
  );
}

/** The rows have a column for each field and no null in a required one. There is at least one row. */
export async function encodeRowGroup(
  fields: readonly NestedField[],
  given: Batch | Packed,
  options: EncodeOptions,
): Promise<EncodedRowGroup> {
  const rows = pack(fields, given);
  const leaves = leavesOf(parquetSchema(fields));
  const summaries = new Map<number, ColumnSummary>();
  const statistics = new Map<number | undefined, Statistics>();
  const visit = ({ id, type }: NestedField, column: PackedColumn): void => {
    if (type.kind === 'struct') type.fields.forEach((child, i) => visit(child, fieldColumn(unpackColumn(column), i)));
    if (!isPrimitive(type) || type.kind === 'unknown') return;
    const summary = summarizePacked(column, type, rows.length);
    summaries.set(id, summary);
    const storage = storageOf(type);
    if (storage) statistics.set(id, statisticsOf(summary, storage, type));
  };
  const written = await writeChunks(fields, rows, options);
  fields.forEach((field, i) => visit(field, rows.columns[i]));

  let end = 0;
  const place = (size: number): number => (end += size) - size;
  const chunks = written.map(({ chunk }) => moveChunk(chunk, place(chunk.size)));
  // The filters follow the row group's pages.
  const filters = fields.flatMap((field, i) => bloomFiltersIn(field, rows.columns[i], options));
  const places = new Map<number | undefined, ColumnChunk['bloomFilter']>(
    filters.map(([id, { length }]) => [id, { start: place(length), size: length }]),
  );
  return {
    rowCount: rows.length,
    bytes: concatBytes([...written.flatMap(({ parts }) => parts), ...filters.map(([, bytes]) => bytes)]),
    chunks: chunks.map((chunk, i) => ({
      ...chunk,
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
