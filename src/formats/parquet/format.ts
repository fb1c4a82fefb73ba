// Parquet, as a format of data and delete files.
import { MIB } from '../../spec/amounts';
import { indexSchema, type IndexedField } from '../../spec/schema';
import { isPrimitive, type Schema } from '../../spec/types';
import { hasBounds } from '../columns/summary';
import type { Format, WriteProperties } from '../format';
import type { BloomFilterOptions } from './bloom-filter';
import { decodeRowGroup, rowGroupMorsels, type Layout } from './decode';
import { assembleFile, encodeRowGroup, type Compression, type EncodedRowGroup, type EncodeOptions } from './encode';
import { openParquet } from './file';
import type { LeafNode } from './model';
import { parquetSchema } from './write-schema';

const COMPRESSIONS = new Map<string, Compression>([
  ['zstd', 'ZSTD'],
  ['gzip', 'GZIP'],
  ['snappy', 'SNAPPY'],
  ['brotli', 'BROTLI'],
  ['lz4', 'LZ4'],
  ['lz4_raw', 'LZ4_RAW'],
  ['uncompressed', 'UNCOMPRESSED'],
]);

/** As in Java, a name that is no column's is passed over, and booleans get no filter. */
function bloomFilters(properties: WriteProperties, schema: Schema): Map<number, BloomFilterOptions> {
  const maxSize = properties.size('parquet.bloom-filter-max-bytes', MIB);
  const filters = new Map<number, BloomFilterOptions>();
  for (const [name, column] of indexSchema(schema).byName) {
    const { type } = column.field;
    if (!isPrimitive(type) || type.kind === 'boolean' || !hasBounds(type)) continue;
    if (properties.text(`parquet.bloom-filter-enabled.column.${name}`)?.toLowerCase() !== 'true') continue;
    const fpp = Number(properties.text(`parquet.bloom-filter-fpp.column.${name}`));
    for (let at: IndexedField | undefined = column; at; at = at.parent)
      filters.set(at.field.id, { fpp: fpp > 0 && fpp < 1 ? fpp : 0.01, maxSize });
  }
  return filters;
}

export const parquet: Format<LeafNode, Layout, EncodeOptions, EncodedRowGroup> = {
  open: openParquet,
  decode: decodeRowGroup,
  morsels: rowGroupMorsels,
  options(schema, properties) {
    parquetSchema(schema.fields);
    return {
      compression: properties.choice('parquet.compression-codec', 'gzip', COMPRESSIONS, 'the Parquet codec'),
      pageSize: Math.min(properties.size('parquet.page-size-bytes', MIB), 1024 * MIB),
      dictionarySize: Math.min(properties.size('parquet.dict-size-bytes', 2 * MIB), 1024 * MIB),
      bloomFilters: properties.content === 'data' ? bloomFilters(properties, schema) : undefined,
    };
  },
  encode: encodeRowGroup,
  assemble: (fields, groups, _options, metadata, plain) => assembleFile(fields, groups, metadata, plain),
};
