// Writes FileMetaData, with lists and maps in their standard layout. The numbers are those of parquet.thrift.
import { sumOf } from '../../spec/collections';
import { ByteWriter } from '../bytes/writer';
import { leavesOf } from '../stored';
import {
  EDGE_ALGORITHMS,
  MAGIC,
  PHYSICAL_TYPES,
  REPETITIONS,
  type Annotation,
  type ColumnChunk,
  type Footer,
  type LeafNode,
  type RowGroup,
  type SchemaNode,
} from './model';
import { binary, bool, i32, i64, i8, list, optional, struct, writeThrift, type Thrift } from './thrift';

const EMPTY = struct({});
const VARIANT_VERSION_1 = struct({ 16: struct({ 1: i8(1) }) });
const MIDDLE_LEVEL = { list: 'list', map: 'key_value' } as const;

type Fields = Record<number, Thrift | undefined>;

/** The logical type, and the converted type for older readers. */
function annotate(annotation: Annotation | undefined): Fields {
  switch (annotation?.kind) {
    case 'string':
      return { 6: i32(0), 10: struct({ 1: EMPTY }) };
    case 'date':
      return { 6: i32(6), 10: struct({ 6: EMPTY }) };
    case 'uuid':
      return { 10: struct({ 14: EMPTY }) };
    case 'geometry':
      return { 10: struct({ 17: struct({ 1: optional(binary, annotation.crs) }) }) };
    case 'geography': {
      const algorithm = EDGE_ALGORITHMS.indexOf(annotation.algorithm ?? '');
      return {
        10: struct({
          18: struct({ 1: optional(binary, annotation.crs), 2: algorithm < 0 ? undefined : i32(algorithm) }),
        }),
      };
    }
    case 'decimal': {
      const [scale, precision] = [i32(annotation.scale), i32(annotation.precision)];
      return { 6: i32(5), 7: scale, 8: precision, 10: struct({ 5: struct({ 1: scale, 2: precision }) }) };
    }
    case 'time':
    case 'timestamp': {
      const { kind, unit, utc } = annotation;
      const details = struct({ 1: bool(utc), 2: struct({ [unit / 3]: EMPTY }) });
      const converted = unit === 9 ? undefined : i32((kind === 'time' ? 6 : 8) + unit / 3);
      return { 6: converted, 10: struct({ [kind === 'time' ? 7 : 8]: details }) };
    }
    default:
      return {};
  }
}

function elementsOf(node: SchemaNode): Thrift[] {
  const repetition = REPETITIONS.indexOf(node.optional ? 'optional' : 'required');
  const named = { 3: i32(repetition), 4: binary(node.name), 9: optional(i32, node.id) };
  if (node.kind === 'leaf') {
    const storage = { 1: i32(PHYSICAL_TYPES.indexOf(node.physical)), 2: optional(i32, node.length) };
    return [struct({ ...named, ...storage, ...annotate(node.annotation) })];
  }
  const count = i32(node.children.length);
  const children = node.children.flatMap(elementsOf);
  if (node.kind === 'struct')
    return [struct({ ...named, 5: count, 10: node.variant ? VARIANT_VERSION_1 : undefined }), ...children];
  const [converted, logical] = node.kind === 'list' ? [3, 3] : [1, 2];
  return [
    struct({ ...named, 5: i32(1), 6: i32(converted), 10: struct({ [logical]: EMPTY }) }),
    struct({ 3: i32(REPETITIONS.indexOf('repeated')), 4: binary(MIDDLE_LEVEL[node.kind]), 5: count }),
    ...children,
  ];
}

function pathsOf(node: SchemaNode): string[][] {
  if (node.kind === 'leaf') return [[node.name]];
  const prefix = node.kind === 'struct' ? [node.name] : [node.name, MIDDLE_LEVEL[node.kind]];
  return node.children.flatMap(pathsOf).map((path) => [...prefix, ...path]);
}

function chunkOf(chunk: ColumnChunk, leaf: LeafNode, path: Thrift): Thrift {
  const { start, dictionarySize, statistics, bloomFilter } = chunk;
  return struct({
    2: i64(0),
    3: struct({
      1: i32(PHYSICAL_TYPES.indexOf(leaf.physical)),
      2: list(chunk.encodings.map(i32), i32(0)),
      3: path,
      4: i32(chunk.codec),
      5: i64(chunk.valueCount),
      6: i64(chunk.uncompressedSize),
      7: i64(chunk.size),
      9: i64(start + dictionarySize),
      11: dictionarySize > 0 ? i64(start) : undefined,
      12:
        statistics &&
        struct({
          3: optional(i64, statistics.nullCount),
          5: optional(binary, statistics.max),
          6: optional(binary, statistics.min),
        }),
      14: optional(i64, bloomFilter?.start),
      15: optional(i32, bloomFilter?.size),
    }),
  });
}

function total<T>(items: readonly T[], measure: (item: T) => number): Thrift {
  return i64(sumOf(items, (item) => measure(item)));
}

/** Everything that follows the last row group. */
export function writeFooter({ fields, rowGroups, createdBy, keyValues }: Footer): Uint8Array {
  const leaves = leavesOf(fields);
  const paths = fields.flatMap(pathsOf).map((path) => list(path.map(binary)));
  const groupOf = ({ chunks, rowCount }: RowGroup): Thrift =>
    struct({
      1: list(chunks.map((chunk, i) => chunkOf(chunk, leaves[i], paths[i]))),
      2: total(chunks, (chunk) => chunk.uncompressedSize),
      3: i64(rowCount),
      5: i64(chunks[0].start),
      6: total(chunks, (chunk) => chunk.size),
    });
  const metadata = writeThrift(
    struct({
      1: i32(1),
      2: list([struct({ 4: binary('table'), 5: i32(fields.length) }), ...fields.flatMap(elementsOf)]),
      3: total(rowGroups, (group) => group.rowCount),
      4: list(rowGroups.map(groupOf)),
      5: keyValues && list([...keyValues].map(([key, value]) => struct({ 1: binary(key), 2: binary(value) }))),
      6: optional(binary, createdBy),
      7: list(leaves.map(() => struct({ 1: EMPTY }))),
    }),
  );
  const writer = new ByteWriter();
  writer.put(metadata);
  writer.uint32(metadata.length);
  writer.put(MAGIC);
  return writer.finish();
}
