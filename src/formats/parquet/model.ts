// What a Parquet footer says, as plain data.
import type { PrimitiveType } from '../../spec/types';
import type { StoredField, StoredGroup, StoredLeaf } from '../stored';
import type { ByteRange } from '../tail';

/** In the order of their numbers on disk. */
export const PHYSICAL_TYPES = [
  'BOOLEAN',
  'INT32',
  'INT64',
  'INT96',
  'FLOAT',
  'DOUBLE',
  'BYTE_ARRAY',
  'FIXED_LEN_BYTE_ARRAY',
] as const;
export type PhysicalType = (typeof PHYSICAL_TYPES)[number];

/** In the order of their numbers on disk. */
export const REPETITIONS = ['required', 'optional', 'repeated'] as const;

/** In the order of their numbers on disk. */
export const EDGE_ALGORITHMS = ['spherical', 'vincenty', 'thomas', 'andoyer', 'karney'];

/** The digits of a second that a time or timestamp counts. */
export type TimeUnit = 3 | 6 | 9;

/** The logical types that bear on a value's meaning. */
export type Annotation =
  | { readonly kind: 'string' | 'uuid' | 'date' | 'unsigned' }
  | Extract<PrimitiveType, { kind: 'geometry' | 'geography' }>
  | { readonly kind: 'decimal'; readonly precision: number; readonly scale: number }
  | { readonly kind: 'time' | 'timestamp'; readonly unit: TimeUnit; readonly utc: boolean };

/** How a column's values are stored. */
export interface Storage {
  readonly physical: PhysicalType;
  /** Of a FIXED_LEN_BYTE_ARRAY. */
  readonly length?: number;
  readonly annotation?: Annotation;
}

/** Its `column` is the index of its chunk in each row group. */
export interface LeafNode extends StoredLeaf, Storage {}

export type GroupNode = StoredGroup<LeafNode>;

/** A field of a file, whichever of Parquet's layouts its lists and maps have. */
export type SchemaNode = StoredField<LeafNode>;

/** Bounds are plain-encoded, and present only if they follow the type's own order. */
export interface Statistics {
  readonly min?: Uint8Array;
  readonly max?: Uint8Array;
  readonly nullCount?: number;
}

export interface ColumnChunk {
  readonly codec: number;
  readonly encodings: readonly number[];
  readonly valueCount: number;
  /** Where its first page is, which may be a dictionary. */
  readonly start: number;
  /** From `start` to the first data page. */
  readonly dictionarySize: number;
  readonly size: number;
  readonly uncompressedSize: number;
  readonly statistics?: Statistics;
  /** Where the file lists the chunk's pages. Only in a chunk that was read. */
  readonly offsetIndex?: ByteRange;
  /** Only in a chunk that is being written. */
  readonly bloomFilter?: { readonly start: number; readonly size: number };
}

export interface RowGroup {
  readonly rowCount: number;
  readonly chunks: readonly ColumnChunk[];
}

export interface Footer {
  readonly fields: readonly SchemaNode[];
  readonly rowGroups: readonly RowGroup[];
  readonly createdBy?: string;
  readonly keyValues?: ReadonlyMap<string, string>;
}

export const MAGIC = Uint8Array.of(0x50, 0x41, 0x52, 0x31);

export function rangeOf({ start, size }: ColumnChunk): ByteRange {
  return { start, end: start + size };
}

export function moveChunk(chunk: ColumnChunk, distance: number): ColumnChunk {
  const bloomFilter = chunk.bloomFilter && { ...chunk.bloomFilter, start: chunk.bloomFilter.start + distance };
  return { ...chunk, start: chunk.start + distance, bloomFilter };
}
