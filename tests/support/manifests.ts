// Tables that consist of metadata and real manifests, with no data files behind them.
import type { Table } from '../../src/catalog/table';
import type { Expression } from '../../src/expr/expression';
import { MemoryIO } from '../../src/io/memory';
import { tablePaths } from '../../src/io/resolver';
import { type NewEntry, writeManifest, writeManifestList } from '../../src/manifest/write';
import { planScan } from '../../src/scan/plan';
import { comparator } from '../../src/spec/compare';
import type { DataFile, ManifestFile, Metrics } from '../../src/spec/files';
import { stringifyJson } from '../../src/spec/json';
import { currentSchema, currentSnapshot } from '../../src/spec/metadata';
import { parseTableMetadata } from '../../src/spec/metadata-json';
import type { Snapshot } from '../../src/spec/model';
import { findField } from '../../src/spec/schema';
import { toBytes } from '../../src/spec/single-value';
import type { Primitive, Value } from '../../src/spec/values';
import { testJob } from './job';

export const ROOT = 'bergy://w/db/t';

/** `['id int', 's string']`, numbered from 1. */
export function schemaJson(columns: string[], schemaId = 0) {
  const fields = columns.map((text, i) => {
    const [name, ...type] = text.split(' ');
    return { id: i + 1, name, required: false, type: type.join(' ') };
  });
  return { type: 'struct', 'schema-id': schemaId, fields };
}

/** Each field is its name, transform and source id, and its field id unless that follows from its position. */
export type SpecFields = [string, string, number, number?][];

export function specJson(fields: SpecFields, specId = 0) {
  return {
    'spec-id': specId,
    fields: fields.map(([name, transform, source, id], i) => ({
      name,
      transform,
      'source-id': source,
      'field-id': id ?? 1000 + i,
    })),
  };
}

export function metadataJson(columns: string[], specs: SpecFields[] = [[]], overrides: object = {}): string {
  return stringifyJson({
    'format-version': 2,
    'table-uuid': 'f79c3e09-677c-4bbd-a479-3f349cb785e7',
    location: ROOT,
    'last-sequence-number': 0,
    'last-updated-ms': 1,
    'last-column-id': columns.length,
    'current-schema-id': 0,
    schemas: [schemaJson(columns)],
    'default-spec-id': specs.length - 1,
    'partition-specs': specs.map(specJson),
    ...overrides,
  });
}

export function emptyTable(columns: string[], specs?: SpecFields[], overrides?: object): Table {
  const metadata = parseTableMetadata(metadataJson(columns, specs, overrides));
  const metadataLocation = `${ROOT}/metadata/v1.metadata.json`;
  const paths = tablePaths(new MemoryIO(), { metadataLocation, location: metadata.location });
  return { identifier: { namespace: ['db'], name: 't' }, metadata, metadataLocation, readOnly: false, ...paths };
}

export function dataFile(name: string, overrides: Partial<DataFile> = {}): DataFile {
  const filePath = `${ROOT}/data/${name}.parquet`;
  return {
    content: 'data',
    filePath,
    fileFormat: 'PARQUET',
    specId: 0,
    partition: [],
    recordCount: 1,
    fileSizeInBytes: 100,
    ...overrides,
  };
}

export function nameOf(file: DataFile): string {
  return /([^/]*)\.\w+$/.exec(file.filePath)![1];
}

/** Full metrics of rows that have a value for each top-level column. */
export function metricsOf(table: Table, rows: Value[][]): Metrics {
  const [valueCounts, nullValueCounts, nanValueCounts] = [0, 1, 2].map(() => new Map<number, number>());
  const [lowerBounds, upperBounds] = [0, 1].map(() => new Map<number, Uint8Array>());
  currentSchema(table.metadata).fields.forEach(({ id, type }, i) => {
    const all = rows.map((row) => row[i]);
    valueCounts.set(id, all.length);
    nullValueCounts.set(id, all.filter((value) => value === null).length);
    if (type.kind === 'float' || type.kind === 'double') nanValueCounts.set(id, all.filter(Number.isNaN).length);
    const sorted = (all.filter((value) => value !== null && !Number.isNaN(value)) as Primitive[]).sort(
      comparator(type),
    );
    if (sorted.length === 0) return;
    lowerBounds.set(id, toBytes(type, sorted[0]));
    upperBounds.set(id, toBytes(type, sorted.at(-1)!));
  });
  return { recordCount: rows.length, valueCounts, nullValueCounts, nanValueCounts, lowerBounds, upperBounds };
}

/** A predicate on a column of the current schema. An array is the list of `in` or `not-in`. */
export function where(table: Table, name: string, op: string, value?: Primitive | Primitive[]): Expression {
  const { id, type } = findField(currentSchema(table.metadata), name)!;
  const literal = value === undefined ? {} : Array.isArray(value) ? { values: value } : { value };
  return { op, term: { fieldId: id, name, type }, ...literal } as Expression;
}

export function withSnapshot(table: Table, snapshot: Snapshot): Table {
  const { metadata } = table;
  const { snapshotId, timestampMs } = snapshot;
  return {
    ...table,
    metadata: {
      ...metadata,
      lastSequenceNumber: snapshot.sequenceNumber,
      lastUpdatedMs: timestampMs,
      snapshots: [...metadata.snapshots, snapshot],
      snapshotLog: [...metadata.snapshotLog, { snapshotId, timestampMs }],
      refs: new Map([['main', { snapshotId, type: 'branch' }]]),
    },
  };
}

/** Adds snapshot 101, 102 and so on. It lists a new manifest for each array, and then `kept`. */
export async function snapshotOf(table: Table, groups: (DataFile | NewEntry)[][], kept: readonly ManifestFile[] = []) {
  const job = testJob();
  const number = table.metadata.snapshots.length + 1;
  const snapshot: Snapshot = {
    snapshotId: BigInt(100 + number),
    parentSnapshotId: currentSnapshot(table.metadata)?.snapshotId,
    sequenceNumber: table.metadata.formatVersion > 1 ? BigInt(number) : 0n,
    timestampMs: 1000 * number,
    manifestList: `${ROOT}/metadata/snap-${number}.avro`,
    operation: 'append',
    summary: new Map(),
  };
  const written = [];
  for (const [i, group] of groups.entries()) {
    const entries = group.map((each): NewEntry => ('status' in each ? each : { status: 'added', dataFile: each }));
    const { specId, content } = entries[0].dataFile;
    const location = `${ROOT}/metadata/m${number}-${i}.avro`;
    const { snapshotId } = snapshot;
    written.push(
      await writeManifest(
        table,
        { location, specId, content: content === 'data' ? 'data' : 'deletes', snapshotId, entries },
        job,
      ),
    );
  }
  const list = { ...snapshot, location: snapshot.manifestList!, manifests: [...written, ...kept] };
  return { manifests: await writeManifestList(table, list, job), table: withSnapshot(table, snapshot) };
}

/** One snapshot for each step, each of which keeps the manifests before it. */
export async function appendAll(table: Table, ...steps: (DataFile | NewEntry)[][][]): Promise<Table> {
  let state = { table, manifests: [] as ManifestFile[] };
  for (const groups of steps) state = await snapshotOf(state.table, groups, state.manifests);
  return state.table;
}

export function planOf(table: Table, filter?: Expression, job = testJob()) {
  return planScan(
    table,
    { snapshot: currentSnapshot(table.metadata), schema: currentSchema(table.metadata), filter },
    job,
  );
}
