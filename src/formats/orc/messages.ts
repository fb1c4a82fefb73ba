// The parts of orc_proto.proto that Bergy uses. Each list of names is in the order of their numbers on disk.
import type { Decoded } from './protobuf';

export const MAGIC = 'ORC';

export const COMPRESSIONS = ['NONE', 'ZLIB', 'SNAPPY', 'LZO', 'LZ4', 'ZSTD', 'BROTLI'] as const;

export const TYPE_KINDS = [
  'boolean',
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'string',
  'binary',
  'timestamp',
  'list',
  'map',
  'struct',
  'union',
  'decimal',
  'date',
  'varchar',
  'char',
  'timestamp_instant',
  'geometry',
  'geography',
] as const;
export type TypeKind = (typeof TYPE_KINDS)[number];

export const STREAM_KINDS = [
  'PRESENT',
  'DATA',
  'LENGTH',
  'DICTIONARY_DATA',
  'DICTIONARY_COUNT',
  'SECONDARY',
  'ROW_INDEX',
  'BLOOM_FILTER',
  'BLOOM_FILTER_UTF8',
] as const;
export type StreamKind = (typeof STREAM_KINDS)[number];

export const ENCODINGS = ['DIRECT', 'DICTIONARY', 'DIRECT_V2', 'DICTIONARY_V2'] as const;
export type Encoding = (typeof ENCODINGS)[number];

export const WRITERS = ['ORC Java', 'ORC C++', 'Presto', 'Scritchley Go', 'Trino', 'cuDF'] as const;

export const POSTSCRIPT = {
  footerLength: [1, 'uint'],
  compression: [2, 'uint'],
  compressionBlockSize: [3, 'uint'],
  version: [4, 'uint', 'repeated'],
  metadataLength: [5, 'uint'],
  writerVersion: [6, 'uint'],
  magic: [8000, 'string'],
} as const;

const RANGE = { minimum: [1, 'sint'], maximum: [2, 'sint'] } as const;
const TEXT_RANGE = { minimum: [1, 'string'], maximum: [2, 'string'] } as const;

const COLUMN_STATISTICS = {
  numberOfValues: [1, 'uint'],
  intStatistics: [2, RANGE],
  doubleStatistics: [3, { minimum: [1, 'double'], maximum: [2, 'double'], sum: [3, 'double'] }],
  stringStatistics: [4, { ...TEXT_RANGE, sum: [3, 'sint'], lowerBound: [4, 'string'], upperBound: [5, 'string'] }],
  bucketStatistics: [5, { count: [1, 'uint', 'repeated'] }],
  decimalStatistics: [6, TEXT_RANGE],
  dateStatistics: [7, RANGE],
  binaryStatistics: [8, { sum: [1, 'sint'] }],
  timestampStatistics: [
    9,
    { minimumUtc: [3, 'sint'], maximumUtc: [4, 'sint'], minimumNanos: [5, 'uint'], maximumNanos: [6, 'uint'] },
  ],
  hasNull: [10, 'bool'],
  bytesOnDisk: [11, 'uint'],
} as const;
export type ColumnStatistics = Decoded<typeof COLUMN_STATISTICS>;

const TYPE = {
  kind: [1, 'uint'],
  subtypes: [2, 'uint', 'repeated'],
  fieldNames: [3, 'string', 'repeated'],
  maximumLength: [4, 'uint'],
  precision: [5, 'uint'],
  scale: [6, 'uint'],
  attributes: [7, { key: [1, 'string'], value: [2, 'string'] }, 'repeated'],
} as const;
export type TypeMessage = Decoded<typeof TYPE>;

const STRIPE_INFORMATION = {
  offset: [1, 'uint'],
  indexLength: [2, 'uint'],
  dataLength: [3, 'uint'],
  footerLength: [4, 'uint'],
  numberOfRows: [5, 'uint'],
} as const;

export const FOOTER = {
  headerLength: [1, 'uint'],
  contentLength: [2, 'uint'],
  stripes: [3, STRIPE_INFORMATION, 'repeated'],
  types: [4, TYPE, 'repeated'],
  metadata: [5, { name: [1, 'string'], value: [2, 'bytes'] }, 'repeated'],
  numberOfRows: [6, 'uint'],
  statistics: [7, COLUMN_STATISTICS, 'repeated'],
  rowIndexStride: [8, 'uint'],
  writer: [9, 'uint'],
  encryption: [10, { variants: [3, 'bytes', 'repeated'] }],
  calendar: [11, 'uint'],
  softwareVersion: [12, 'string'],
} as const;

export const METADATA = { stripeStats: [1, { colStats: [1, COLUMN_STATISTICS, 'repeated'] }, 'repeated'] } as const;

export const STRIPE_FOOTER = {
  streams: [1, { kind: [1, 'uint'], column: [2, 'uint'], length: [3, 'uint'] }, 'repeated'],
  columns: [2, { kind: [1, 'uint'], dictionarySize: [2, 'uint'], bloomEncoding: [3, 'uint'] }, 'repeated'],
  writerTimezone: [3, 'string'],
} as const;

export const ROW_INDEX = {
  entry: [1, { positions: [1, 'uint', 'repeated'], statistics: [2, COLUMN_STATISTICS] }, 'repeated'],
} as const;

export const BLOOM_FILTER_INDEX = {
  bloomFilter: [1, { numHashFunctions: [1, 'uint'], utf8bitset: [3, 'bytes'] }, 'repeated'],
} as const;
