// A table's metadata file, read without Bergy's parser.
import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** The newest metadata file of a table in the Hadoop layout. */
export function metadataFileOf(tableFolder: string) {
  const folder = `${tableFolder}/metadata`;
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const versions = names.flatMap((name) => /^v(\d+)\.metadata\.json$/.exec(name)?.[1] ?? []).map(Number);
  return versions.length > 0 ? `${folder}/v${Math.max(...versions)}.metadata.json` : undefined;
}

/** The JSON as the spec has it, but with snapshot ids as strings. */
export function readMetadata(tableFolder: string) {
  const file = metadataFileOf(tableFolder);
  return file && JSON.parse(readFileSync(file, 'utf8').replace(/(snapshot-id"\s*:\s*)(-?\d+)/g, '$1"$2"'));
}

/** In the order of their commits. */
export function snapshotIdsOf(metadata: any): string[] {
  return (metadata?.snapshots ?? []).map((snapshot: any) => snapshot['snapshot-id']);
}

/** Sizes in bytes, and what says who wrote the snapshot. */
const WRITER_KEYS = /-size$|^(spark\.app\.|app-|engine-|iceberg-version)/;

/** All that two engines must agree on after the same statements. A snapshot goes by its place in the history. */
export function shapeOf(metadata: any) {
  if (!metadata) return undefined;
  const ids = snapshotIdsOf(metadata);
  const numbered = (id: string) => (ids.includes(id) ? `$${ids.indexOf(id) + 1}` : id);
  const chosen = (list: string, key: string, current: string) =>
    metadata[list].find((each: any) => each[key] === metadata[current]);
  const entries = (object: object, keep: (key: string) => boolean) =>
    Object.fromEntries(Object.entries(object).flatMap(([key, value]) => (keep(key) ? [[key, numbered(value)]] : [])));
  const schema = chosen('schemas', 'schema-id', 'current-schema-id');
  return {
    formatVersion: metadata['format-version'],
    schemaId: schema['schema-id'],
    fields: schema.fields,
    identifierFieldIds: (schema['identifier-field-ids'] ?? []).toSorted(),
    spec: chosen('partition-specs', 'spec-id', 'default-spec-id'),
    specs: metadata['partition-specs'],
    sortOrder: chosen('sort-orders', 'order-id', 'default-sort-order-id'),
    properties: entries(metadata.properties ?? {}, (key) => key !== 'owner'),
    refs: Object.fromEntries(
      Object.entries<any>(metadata.refs ?? {}).map(([name, ref]) => [name, entries(ref, () => true)]),
    ),
    log: (metadata['snapshot-log'] ?? []).map((entry: any) => numbered(entry['snapshot-id'])),
    snapshots: (metadata.snapshots ?? []).map((snapshot: any) => ({
      parent: numbered(snapshot['parent-snapshot-id']),
      sequenceNumber: snapshot['sequence-number'] ?? 0,
      schemaId: snapshot['schema-id'],
      summary: entries(snapshot.summary, (key) => !WRITER_KEYS.test(key)),
    })),
  };
}

export type Shape = NonNullable<ReturnType<typeof shapeOf>>;
