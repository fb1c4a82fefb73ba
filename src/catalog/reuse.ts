// A schema, spec or sort order that the table has had before gets its old id back.
import type { PartitionSpec, SortOrder, TableMetadata } from '../spec/model';
import type { Schema } from '../spec/types';
import { LAST_ADDED, type TableUpdate } from './updates';

/** Compares plain data, taking a missing key and an undefined one as alike. */
export function sameData(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return Object.is(a, b);
  const [left, right] = [a, b] as Record<string, unknown>[];
  return Object.keys({ ...a, ...b }).every((key) => sameData(left[key], right[key]));
}

export function nextId(ids: readonly number[], first: number): number {
  return ids.reduce((next, id) => Math.max(next, id + 1), first);
}

export function idForSchema({ schemas }: TableMetadata, schema: Schema): number {
  const shape = (each: Schema): unknown => [each.fields, each.identifierFieldIds.toSorted((a, b) => a - b)];
  const ids = schemas.map((each) => each.schemaId);
  return schemas.find((each) => sameData(shape(each), shape(schema)))?.schemaId ?? nextId(ids, 0);
}

export function idForSpec({ partitionSpecs }: TableMetadata, spec: PartitionSpec): number {
  const shape = (each: PartitionSpec): unknown => each.fields.map((f) => [f.sourceId, f.name, f.transform]);
  const ids = partitionSpecs.map((each) => each.specId);
  return partitionSpecs.find((each) => sameData(shape(each), shape(spec)))?.specId ?? nextId(ids, 0);
}

/** Id 0 is kept for the unsorted order. */
export function idForSortOrder({ sortOrders }: TableMetadata, order: SortOrder): number {
  if (order.fields.length === 0) return 0;
  const ids = sortOrders.map((each) => each.orderId);
  return sortOrders.find((each) => sameData(each.fields, order.fields))?.orderId ?? nextId(ids, 1);
}

/** The updates that make a schema the current one. */
export function schemaUpdates(base: TableMetadata, schema: Schema): TableUpdate[] {
  const schemaId = idForSchema(base, schema);
  if (schemaId === base.currentSchemaId) return [];
  if (base.schemas.some((each) => each.schemaId === schemaId)) return [{ action: 'set-current-schema', schemaId }];
  return [
    { action: 'add-schema', schema: { ...schema, schemaId } },
    { action: 'set-current-schema', schemaId: LAST_ADDED },
  ];
}

export function specUpdates(base: TableMetadata, fields: PartitionSpec['fields']): TableUpdate[] {
  const specId = idForSpec(base, { specId: LAST_ADDED, fields });
  if (specId === base.defaultSpecId) return [];
  if (base.partitionSpecs.some((each) => each.specId === specId)) return [{ action: 'set-default-spec', specId }];
  return [
    { action: 'add-spec', spec: { specId, fields } },
    { action: 'set-default-spec', specId: LAST_ADDED },
  ];
}

export function sortOrderUpdates(base: TableMetadata, fields: SortOrder['fields']): TableUpdate[] {
  const orderId = idForSortOrder(base, { orderId: LAST_ADDED, fields });
  if (orderId === base.defaultSortOrderId) return [];
  const isKnown = base.sortOrders.some((each) => each.orderId === orderId);
  if (isKnown) return [{ action: 'set-default-sort-order', sortOrderId: orderId }];
  return [
    { action: 'add-sort-order', sortOrder: { orderId, fields } },
    { action: 'set-default-sort-order', sortOrderId: LAST_ADDED },
  ];
}
