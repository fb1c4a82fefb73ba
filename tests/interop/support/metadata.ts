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

/** All that two engines must agree on after the same statements. A snapshot goes by its place in `ids`. */
export function shapeOf(metadata: any, ids = snapshotIdsOf(metadata)) {
  if (!metadata) return undefined;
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
    schemaIds: metadata.schemas.map((each: any) => each['schema-id']),
    sortOrder: chosen('sort-orders', 'order-id', 'default-sort-order-id'),
    properties: entries(metadata.properties ?? {}, (key) => key !== 'owner'),
    refs: Object.fromEntries(
      Object.entries<any>(metadata.refs ?? {}).map(([name, ref]) => [name, entries(ref, () => true)]),
    ),
    log: (metadata['snapshot-log'] ?? []).map((entry: any) => numbered(entry['snapshot-id'])),
    snapshots: (metadata.snapshots ?? []).map((snapshot: any) => ({
      id: numbered(snapshot['snapshot-id']),
      parent: numbered(snapshot['parent-snapshot-id']),
      sequenceNumber: snapshot['sequence-number'] ?? 0,
      schemaId: snapshot['schema-id'],
      summary: entries(snapshot.summary, (key) => !WRITER_KEYS.test(key)),
    })),
    distinctCounts: Object.fromEntries(
      (metadata.statistics ?? []).map((file: any) => [
        numbered(file['snapshot-id']),
        file['blob-metadata'].map((blob: any) => `${blob.type} of ${blob.fields}: ${blob.properties.ndv}`),
      ]),
    ),
    partitionStatistics: (metadata['partition-statistics'] ?? [])
      .map((file: any) => numbered(file['snapshot-id']))
      .sort(),
  };
}

export const LINEAGE = '_row_id, _last_updated_sequence_number';

/**
 * Which id a row gets depends on the order of rows and files, which is the writer's choice. Which snapshot gives it
 * does not. So for rows that end in `LINEAGE`, this puts that snapshot's number in place of the id.
 */
export function withBirths(rows: any[][], snapshots: any[]) {
  const ids = rows.map((row) => row.at(-2)).filter((id) => id !== null);
  if (new Set(ids).size < ids.length) throw new Error(`Two rows have the same id: ${ids}`);
  const birthOf = (id: number) => {
    const index = snapshots.findIndex(
      (each) => id >= each['first-row-id'] && id < each['first-row-id'] + each['added-rows'],
    );
    if (index < 0) throw new Error(`No snapshot gave out the row id ${id}.`);
    return `$${index + 1}`;
  };
  return rows.map((row) => row.with(-2, row.at(-2) === null ? null : birthOf(Number(row.at(-2)))));
}

export type Shape = NonNullable<ReturnType<typeof shapeOf>>;
