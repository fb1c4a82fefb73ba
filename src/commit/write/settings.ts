// The table properties that shape new files.
import { booleanProperty, numberProperty } from '../../catalog/properties';
import type { BloomFilterOptions } from '../../formats/parquet/bloom-filter';
import type { Compression, EncodeOptions } from '../../formats/parquet/encode';
import { BergyError } from '../../spec/errors';
import type { Properties } from '../../spec/model';
import { indexSchema, type IndexedField } from '../../spec/schema';
import { isPrimitive, type Schema } from '../../spec/types';

const MIB = 1024 * 1024;

const COMPRESSIONS = new Map<string, Compression>([
  ['zstd', 'ZSTD'],
  ['gzip', 'GZIP'],
  ['snappy', 'SNAPPY'],
  ['brotli', 'BROTLI'],
  ['lz4', 'LZ4'],
  ['lz4_raw', 'LZ4_RAW'],
  ['uncompressed', 'UNCOMPRESSED'],
]);

export interface WriteSettings extends EncodeOptions {
  readonly rowGroupSize: number;
  readonly targetFileSize: number;
}

/** As in Java, a name that is no column's is passed over, and booleans get no filter. */
function bloomFilters(properties: Properties, schema: Schema): Map<number, BloomFilterOptions> {
  const maxSize = numberProperty(properties, 'write.parquet.bloom-filter-max-bytes', MIB);
  const filters = new Map<number, BloomFilterOptions>();
  for (const [name, column] of indexSchema(schema).byName) {
    const { type } = column.field;
    if (!isPrimitive(type) || type.kind === 'boolean') continue;
    if (!booleanProperty(properties, `write.parquet.bloom-filter-enabled.column.${name}`, false)) continue;
    const fpp = Number(properties.get(`write.parquet.bloom-filter-fpp.column.${name}`));
    for (let at: IndexedField | undefined = column; at; at = at.parent)
      filters.set(at.field.id, { fpp: fpp > 0 && fpp < 1 ? fpp : 0.01, maxSize });
  }
  return filters;
}

/** A delete file's setting falls back on that of data files, but for its target size. */
export function writeSettings(properties: Properties, content: 'data' | 'deletes', schema: Schema): WriteSettings {
  const keyOf = (name: string): string =>
    content === 'deletes' && properties.has(`write.delete.${name}`) ? `write.delete.${name}` : `write.${name}`;
  const size = (key: string, fallback: number): number => numberProperty(properties, key, fallback) || fallback;

  const formatKey = keyOf('format.default');
  const format = properties.get(formatKey) ?? 'parquet';
  if (format.toLowerCase() !== 'parquet') {
    throw new BergyError('UNSUPPORTED', `Bergy does not write ${format} files.`, {
      hint: `Set the table property ${formatKey} to parquet.`,
    });
  }
  const codecKey = keyOf('parquet.compression-codec');
  const codec = properties.get(codecKey) ?? 'gzip';
  const compression = COMPRESSIONS.get(codec.toLowerCase());
  if (!compression) {
    throw new BergyError('UNSUPPORTED', `Bergy does not write the Parquet compression codec ${codec}.`, {
      hint: `Set the table property ${codecKey} to one of ${[...COMPRESSIONS.keys()].join(', ')}.`,
    });
  }
  return {
    compression,
    pageSize: Math.min(size(keyOf('parquet.page-size-bytes'), MIB), 1024 * MIB),
    dictionarySize: Math.min(size(keyOf('parquet.dict-size-bytes'), 2 * MIB), 1024 * MIB),
    bloomFilters: content === 'data' ? bloomFilters(properties, schema) : undefined,
    rowGroupSize: size(keyOf('parquet.row-group-size-bytes'), 128 * MIB),
    targetFileSize:
      content === 'data'
        ? size('write.target-file-size-bytes', 512 * MIB)
        : size('write.delete.target-file-size-bytes', 64 * MIB),
  };
}
