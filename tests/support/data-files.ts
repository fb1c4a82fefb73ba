// Tables and plans put together by hand, for testing readers and writers without a catalog or manifests.
import { readFileSync } from 'node:fs';
import { newTableMetadata } from '../../src/catalog/definition';
import type { TableDefinition } from '../../src/catalog/catalog';
import type { Table } from '../../src/catalog/table';
import { writeDataFiles } from '../../src/commit/write/data-files';
import { TRUE, type Expression, type Reference } from '../../src/expr/expression';
import { batchOfRows, rowsOf } from '../../src/formats/columns/batch';
import { MemoryIO } from '../../src/io/memory';
import type { FileScanTask, ScanPlan } from '../../src/scan/plan-types';
import { readBatches } from '../../src/scan/read';
import type { DataFile } from '../../src/spec/files';
import { currentSchema } from '../../src/spec/metadata';
import { indexSchema } from '../../src/spec/schema';
import { typeFromJson } from '../../src/spec/type-json';
import type { NestedField, Type } from '../../src/spec/types';
import type { Value } from '../../src/spec/values';
import { testJob } from './job';

export type MemoryTable = Table & { io: MemoryIO };

const typeOf = (type: string | Type): Type => (typeof type === 'string' ? typeFromJson(type) : type);

export function field(id: number, name: string, type: string | Type, rest: Partial<NestedField> = {}): NestedField {
  return { id, name, type: typeOf(type), required: false, ...rest };
}

export const struct = (...fields: NestedField[]): Type => ({ kind: 'struct', fields });

export function list(elementId: number, element: string | Type, elementRequired = false): Type {
  return { kind: 'list', elementId, element: typeOf(element), elementRequired };
}

export function map(
  keyId: number,
  key: string | Type,
  valueId: number,
  value: string | Type,
  valueRequired = false,
): Type {
  return { kind: 'map', keyId, key: typeOf(key), valueId, value: typeOf(value), valueRequired };
}

/** Field ids are assigned afresh, level by level. */
export function memoryTable(
  fields: NestedField[],
  {
    properties = {},
    ...rest
  }: Omit<TableDefinition, 'fields' | 'properties'> & { properties?: Record<string, string> } = {},
): MemoryTable {
  const location = 'bergy://w/db/t';
  const definition = { ...rest, fields, properties: new Map(Object.entries(properties)) };
  return {
    identifier: { namespace: ['db'], name: 't' },
    metadata: newTableMetadata(definition, { uuid: crypto.randomUUID(), location, nowMs: 0 }),
    metadataLocation: `${location}/metadata/v1.metadata.json`,
    readOnly: false,
    io: new MemoryIO(),
    resolve: (path) => path,
  };
}

/** The same table with a new current schema, whose ids stay as given. */
export function evolve(table: MemoryTable, fields: NestedField[]): MemoryTable {
  const { schemas } = table.metadata;
  const schema = { schemaId: schemas.length, fields, identifierFieldIds: [] };
  return { ...table, metadata: { ...table.metadata, schemas: [...schemas, schema], currentSchemaId: schema.schemaId } };
}

export function writeRows(table: Table, rows: Value[][]): Promise<DataFile[]> {
  return writeDataFiles(table, [batchOfRows(rows, currentSchema(table.metadata).fields.length)], testJob());
}

/** Stores a file that another writer made. */
export async function addFile(
  table: Table,
  name: string,
  bytes: Uint8Array,
  rest: Partial<DataFile> = {},
): Promise<DataFile> {
  const filePath = `${table.metadata.location}/data/${name}`;
  await table.io.write(filePath, bytes);
  const file = { filePath, fileFormat: 'PARQUET', specId: 0, partition: [], fileSizeInBytes: bytes.length } as const;
  return { content: 'data', recordCount: 1, ...file, ...rest };
}

export function term(table: Table, name: string): Reference {
  const { id, type } = indexSchema(currentSchema(table.metadata)).byName.get(name)!.field;
  return { fieldId: id, name, type: type as Reference['type'] };
}

export interface PlanOptions {
  deletes?: DataFile[];
  filter?: Expression;
}

export function planOf(table: Table, files: DataFile[], { deletes = [], filter = TRUE }: PlanOptions = {}): ScanPlan {
  const tasks: FileScanTask[] = files.map((file) => ({ file, sequenceNumber: 1n, deletes }));
  return { table, schema: currentSchema(table.metadata), filter, tasks } as unknown as ScanPlan;
}

export async function readPlan(plan: ScanPlan, fields = plan.schema.fields, job = testJob()): Promise<Value[][]> {
  const rows: Value[][] = [];
  for await (const batch of readBatches(plan, fields, job)) for (const row of rowsOf(batch)) rows.push(row);
  return rows;
}

export function readRows(
  table: Table,
  files: DataFile[],
  options: PlanOptions & { fields?: readonly NestedField[] } = {},
): Promise<Value[][]> {
  return readPlan(planOf(table, files, options), options.fields);
}

/** A file that `tests/fixtures/formats/generate.py` made. */
export function fixture(name: string): Uint8Array {
  return new Uint8Array(readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url)));
}
