// Reading and checking table properties.
import { MIB } from '../spec/amounts';
import { BergyError } from '../spec/errors';
import type { FormatVersion, Properties, TableMetadata } from '../spec/model';

/** Engines show these as properties, but they are never stored as such. */
const RESERVED_PROPERTIES: ReadonlySet<string> = new Set([
  'format-version',
  'uuid',
  'snapshot-count',
  'current-snapshot-id',
  'current-snapshot-summary',
  'current-snapshot-timestamp-ms',
  'current-schema',
  'default-partition-spec',
  'default-sort-order',
]);

export const METRICS_COLUMN_PREFIX = 'write.metadata.metrics.column.';

const WHOLE_NUMBER = /^\+?\d+$/;

/** A value that is no whole number gives the default, so that a table with one can still be mended. */
export function numberProperty(properties: Properties, key: string, fallback: number): number {
  const value = properties.get(key);
  return value !== undefined && WHOLE_NUMBER.test(value) ? Number(value) : fallback;
}

/** A table property that is a size, and Iceberg's default for it. */
export interface SizeProperty {
  readonly key: string;
  readonly usual: number;
}

export const DATA_FILE_SIZE: SizeProperty = { key: 'write.target-file-size-bytes', usual: 512 * MIB };
export const DELETE_FILE_SIZE: SizeProperty = { key: 'write.delete.target-file-size-bytes', usual: 64 * MIB };
export const MANIFEST_SIZE: SizeProperty = { key: 'commit.manifest.target-size-bytes', usual: 8 * MIB };

export function targetSize(properties: Properties, { key, usual }: SizeProperty): number {
  return numberProperty(properties, key, 0) || usual;
}

export const DELETE_GRANULARITY = 'write.delete.granularity';

/** Whether one position delete file covers a partition, and not a data file. */
export function deletesByPartition(properties: Properties): boolean {
  return properties.get(DELETE_GRANULARITY)?.toLowerCase() === 'partition';
}

export function writesAvro(properties: Properties): boolean {
  return properties.get('write.format.default')?.toLowerCase() === 'avro';
}

export function booleanProperty(properties: Properties, key: string, fallback: boolean): boolean {
  const value = properties.get(key);
  return value === undefined ? fallback : value.toLowerCase() === 'true';
}

const RULES: readonly (readonly [keys: RegExp, values: RegExp, expected: string])[] = [
  [/^commit\.retry\.(num-retries|(min|max)-wait-ms|total-timeout-ms)$/, WHOLE_NUMBER, 'a whole number'],
  [/^commit\.manifest\.(min-count-to-merge|target-size-bytes)$/, WHOLE_NUMBER, 'a whole number'],
  [/^write\.(metadata\.previous-versions-max|summary\.partition-limit)$/, WHOLE_NUMBER, 'a whole number'],
  [/^write\.(delete\.)?target-file-size-bytes$/, /^\+?0*[1-9]\d*$/, 'a number above 0'],
  [/^write\.(delete|update|merge)\.mode$/, /^(copy-on-write|merge-on-read)$/i, 'copy-on-write or merge-on-read'],
  [/^write\.(delete|update|merge)\.isolation-level$/, /^(serializable|snapshot)$/i, 'serializable or snapshot'],
  [/^write\.metadata\.compression-codec$/, /^(none|gzip)$/i, 'none or gzip'],
  [
    /^write\.metadata\.metrics\.(default$|column\.)/,
    /^(none|counts|full|truncate\(0*[1-9]\d*\))$/i,
    'none, counts, full or truncate(n)',
  ],
];

/** Refuses values that would fail a later write, here or in another engine. */
export function checkProperties(properties: Properties, columnNames: readonly string[]): void {
  for (const [key, value] of properties) {
    const rule = RULES.find(([keys]) => keys.test(key));
    if (rule && !rule[1].test(value)) {
      throw new BergyError('ANALYSIS', `Table property ${key} must be ${rule[2]}, and not '${value}'.`);
    }
    if (key.startsWith(METRICS_COLUMN_PREFIX) && !columnNames.includes(key.slice(METRICS_COLUMN_PREFIX.length))) {
      throw new BergyError('ANALYSIS', `Table property ${key} names a column that the table does not have.`);
    }
    if (key === 'encryption.key-id') throw new BergyError('UNSUPPORTED', 'Bergy does not write encrypted tables.');
  }
}

export function storedProperties(properties: Properties): Properties {
  return new Map([...properties].filter(([key]) => !RESERVED_PROPERTIES.has(key)));
}

/** The version that `format-version` asks for, if it is given. */
export function requestedFormatVersion(properties: Properties): FormatVersion | undefined {
  const text = properties.get('format-version');
  if (text === undefined) return undefined;
  const version = WHOLE_NUMBER.test(text) ? Number(text) : 0;
  if (version === 1 || version === 2 || version === 3) return version;
  const hint = "Set 'format-version' to 1, 2 or 3.";
  if (version === 0) throw new BergyError('ANALYSIS', `'${text}' is not a format version.`, { hint });
  throw new BergyError('UNSUPPORTED', `Bergy does not write format version ${version}.`, { hint });
}

export function withoutTrailingSlash(location: string): string {
  return location.replace(/(?<=[^/:])\/+$/, '');
}

/** Where a new manifest, manifest list or metadata file goes. */
export function metadataFileLocation({ properties, location }: TableMetadata, fileName: string): string {
  const folder = properties.get('write.metadata.path') ?? `${withoutTrailingSlash(location)}/metadata`;
  return `${withoutTrailingSlash(folder)}/${fileName}`;
}
