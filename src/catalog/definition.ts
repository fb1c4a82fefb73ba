// From a table's definition to its first metadata.
import { refuse } from '../spec/errors';
import { currentSchema, currentSortOrder, currentSpec } from '../spec/metadata';
import type { PartitionField, Properties, SortField, TableMetadata, Transform } from '../spec/model';
import { FIRST_PARTITION_FIELD_ID } from '../spec/partition';
import { assignFreshIds } from '../spec/schema';
import type { Schema } from '../spec/types';
import { applyUpdates, NO_TABLE } from './apply';
import type { TableDefinition } from './catalog';
import { checkDistinctNames, columnAt, columnNames, isTimeTransform, sortFieldsOf } from './layout';
import { checkProperties, requestedFormatVersion, storedProperties } from './properties';
import { sameData, schemaUpdates, sortOrderUpdates, specUpdates } from './reuse';
import type { TableUpdate } from './updates';

/** A definition with ids in place of names. Partition field ids count from the first. */
export interface BoundDefinition {
  readonly schema: Schema;
  readonly partitionFields: readonly PartitionField[];
  readonly sortFields: readonly SortField[];
  readonly properties: Properties;
}

/** The name that `CREATE TABLE` gives a partition field. */
export function partitionFieldName(column: string, { kind }: Transform): string {
  if (kind === 'identity') return column;
  return `${column}_${kind === 'truncate' ? 'trunc' : kind === 'void' ? 'null' : kind}`;
}

function bindPartitionFields(schema: Schema, definition: TableDefinition): PartitionField[] {
  const fields: PartitionField[] = [];
  for (const { column, transform, name } of definition.partitionBy ?? []) {
    const source = columnAt(schema, column);
    const twin = fields.find(
      (field) =>
        field.sourceId === source.field.id &&
        (sameData(field.transform, transform) || (isTimeTransform(field.transform) && isTimeTransform(transform))),
    );
    const field = {
      sourceId: source.field.id,
      fieldId: FIRST_PARTITION_FIELD_ID + fields.length,
      name: name ?? partitionFieldName(source.name, transform),
      transform,
    };
    if (twin) refuse(`Partition fields ${twin.name} and ${field.name} are redundant.`, 'Keep one of them.');
    fields.push(field);
  }
  return fields;
}

/** In place of `replaced`, a column keeps the id that its name has there. */
export function bindDefinition(definition: TableDefinition, replaced?: TableMetadata): BoundDefinition {
  if (definition.fields.length === 0) refuse('A table needs at least one column.');
  checkDistinctNames(definition.fields);
  const { fields } = assignFreshIds(definition.fields, replaced?.lastColumnId, replaced && currentSchema(replaced));
  const identifierIds = (definition.identifierFields ?? []).map((path) => columnAt({ fields }, path).field.id);
  const schema = { schemaId: 0, fields, identifierFieldIds: [...new Set(identifierIds)] };
  const given = storedProperties(definition.properties ?? new Map());
  checkProperties(given, columnNames(schema));
  return {
    schema,
    partitionFields: bindPartitionFields(schema, definition),
    sortFields: sortFieldsOf(schema, definition.sortBy ?? []),
    properties: new Map([['write.parquet.compression-codec', 'zstd'], ...given]),
  };
}

function firstUpdates(
  { tableUuid, formatVersion, location }: Pick<TableMetadata, 'tableUuid' | 'formatVersion' | 'location'>,
  { schema, partitionFields, sortFields, properties }: BoundDefinition,
): TableUpdate[] {
  return [
    ...(tableUuid === undefined ? [] : [{ action: 'assign-uuid', uuid: tableUuid } as const]),
    { action: 'upgrade-format-version', formatVersion },
    ...schemaUpdates(NO_TABLE, schema),
    ...specUpdates(NO_TABLE, partitionFields),
    ...sortOrderUpdates(NO_TABLE, sortFields),
    { action: 'set-location', location },
    { action: 'set-properties', updates: properties },
  ];
}

export function newTableMetadata(
  definition: TableDefinition,
  { uuid, location, nowMs }: { uuid: string; location: string; nowMs: number },
): TableMetadata {
  const formatVersion = requestedFormatVersion(definition.properties ?? new Map()) ?? 2;
  const updates = firstUpdates({ tableUuid: uuid, formatVersion, location }, bindDefinition(definition));
  return applyUpdates(NO_TABLE, updates, nowMs);
}

/** The updates that bring a staged table into being. */
export function creationUpdates(staged: TableMetadata): TableUpdate[] {
  return firstUpdates(staged, {
    schema: currentSchema(staged),
    partitionFields: currentSpec(staged).fields,
    sortFields: currentSortOrder(staged).fields,
    properties: staged.properties,
  });
}
