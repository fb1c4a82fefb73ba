import type { ColumnPath } from '../../catalog/catalog';
import { checkDefaults, checkDistinctNames, columnAt, findColumn } from '../../catalog/layout';
import { dottedName } from '../../catalog/names';
import { schemaUpdates } from '../../catalog/reuse';
import type { TableUpdate } from '../../catalog/updates';
import { refuse } from '../../spec/errors';
import { currentSchema, currentSortOrder, currentSpec } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import {
  assignFreshIds,
  canPromote,
  childFields,
  findField,
  highestFieldId,
  type IndexedField,
  indexSchema,
  withChildFields,
} from '../../spec/schema';
import { typeToString } from '../../spec/type-json';
import { isPrimitive, type NestedField, type Schema, type Type } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { Action } from '../action';
import { propertiesFollowing } from '../column-properties';
import { promoteValue } from '../promote';
import { propertyUpdates } from './update-properties';

/** A place among the fields of one struct. */
export type ColumnPosition = 'first' | { readonly after: string };

export type SchemaChange =
  | {
      readonly kind: 'add';
      readonly path: ColumnPath;
      /** Its ids do not matter. */
      readonly type: Type;
      readonly required?: boolean;
      readonly doc?: string;
      readonly position?: ColumnPosition;
      /** For the rows that exist, and for new ones. */
      readonly default?: Value;
    }
  | { readonly kind: 'drop'; readonly path: ColumnPath; readonly ifExists?: boolean }
  | { readonly kind: 'rename'; readonly path: ColumnPath; readonly name: string }
  | { readonly kind: 'move'; readonly path: ColumnPath; readonly position: ColumnPosition }
  | { readonly kind: 'widen'; readonly path: ColumnPath; readonly type: Type }
  | { readonly kind: 'comment'; readonly path: ColumnPath; readonly doc: string | undefined }
  | { readonly kind: 'default'; readonly path: ColumnPath; readonly value: Value | undefined }
  | { readonly kind: 'nullability'; readonly path: ColumnPath; readonly required: boolean }
  | { readonly kind: 'set-identifiers' | 'drop-identifiers'; readonly paths: readonly ColumnPath[] };

type Fields = readonly NestedField[];
type Change<Kind> = Extract<SchemaChange, { kind: Kind }>;

/** The schema with the fields inside `parent`, or those at the top level, edited. */
function editInside(schema: Schema, parent: IndexedField | undefined, edit: (fields: Fields) => Fields): Schema {
  if (!parent) return { ...schema, fields: edit(schema.fields) };
  const { type } = parent.field;
  return editField(schema, parent, { type: withChildFields(type, edit(childFields(type))) });
}

function editField(schema: Schema, { field, parent }: IndexedField, edit: Partial<NestedField>): Schema {
  if (parent?.field.type.kind === 'map' && parent.field.type.keyId === field.id) {
    refuse(`Cannot change the keys of map ${parent.name}: keys that differ now might become equal.`);
  }
  return editInside(schema, parent, (all) => all.map((each) => (each.id === field.id ? { ...each, ...edit } : each)));
}

/** A column that has a name, a place and a comment of its own, unlike a list's element or a map's value. */
function structMember(schema: Schema, path: ColumnPath, verb: string): IndexedField {
  const column = columnAt(schema, path);
  const container = column.parent?.field.type.kind ?? 'struct';
  return container === 'struct' ? column : refuse(`Cannot ${verb} ${column.name}, which is part of a ${container}.`);
}

function placed(others: Fields, field: NestedField, position: ColumnPosition | undefined): Fields {
  if (position === undefined) return [...others, field];
  if (position === 'first') return [field, ...others];
  const anchor =
    findField({ fields: others }, [position.after]) ??
    refuse(`Cannot put ${field.name} after ${position.after}: there is no other column of that name beside it.`);
  return others.toSpliced(others.indexOf(anchor) + 1, 0, field);
}

function checkFreeNames(others: Fields, names: readonly string[], parent: IndexedField | undefined): void {
  const taken = new Set(others.map(({ name }) => name.toLowerCase()));
  for (const name of names) {
    if (name === '') refuse('A column name cannot be empty.');
    if (taken.has(name.toLowerCase())) refuse(`Column ${dottedName([...(parent?.path ?? []), name])} already exists.`);
    taken.add(name.toLowerCase());
  }
}

function structToAddTo(schema: Schema, path: ColumnPath): IndexedField | undefined {
  if (path.length === 0) return undefined;
  const column = columnAt(schema, path);
  const { type } = column.field;
  if (type.kind === 'struct') return column;
  const inner = childFields(type).at(-1);
  if (inner?.type.kind === 'struct') return indexSchema(schema).byId.get(inner.id);
  return refuse(`Cannot add a column to ${column.name}, which is not a struct.`);
}

function newField(change: Change<'add'>, base: TableMetadata, lastColumnId: number): NestedField {
  const { path, type, required = false, doc, default: value } = change;
  if (required && value === undefined) {
    refuse(
      `Cannot add ${dottedName(path)} as NOT NULL: the rows that exist have no value for it.`,
      base.formatVersion >= 3 ? 'Give it a DEFAULT.' : undefined,
    );
  }
  const defaults = value !== undefined && { initialDefault: value, writeDefault: value };
  return assignFreshIds([{ id: 0, name: path.at(-1)!, type, required, doc, ...defaults }], lastColumnId).fields[0];
}

function add(schema: Schema, run: readonly Change<'add'>[], base: TableMetadata, lastColumnId: number): Schema {
  const parent = structToAddTo(schema, run[0].path.slice(0, -1));
  const fields = run.map((change) => {
    const field = newField(change, base, lastColumnId);
    lastColumnId = highestFieldId({ fields: [field] });
    checkDefaults([field], base.formatVersion);
    checkDistinctNames([field], parent?.path);
    return field;
  });
  return editInside(schema, parent, (others) => {
    checkFreeNames(
      others,
      fields.map(({ name }) => name),
      parent,
    );
    return run.length === 1 ? placed(others, fields[0], run[0].position) : [...others, ...fields];
  });
}

function checkUnused(schema: Schema, { field, name }: IndexedField, base: TableMetadata): void {
  const ids = indexSchema({ fields: [field] }).byId;
  const partition = currentSpec(base).fields.find((each) => each.transform.kind !== 'void' && ids.has(each.sourceId));
  if (partition) {
    refuse(`Cannot drop ${name}: partition field ${partition.name} uses it.`, 'Use DROP PARTITION FIELD first.');
  }
  if (currentSortOrder(base).fields.some((each) => ids.has(each.sourceId))) {
    refuse(`Cannot drop ${name}: the sort order uses it.`, 'Use WRITE ORDERED BY or WRITE UNORDERED first.');
  }
  if (schema.identifierFieldIds.some((id) => ids.has(id))) {
    refuse(`Cannot drop ${name}: the identifier fields use it.`, 'Use DROP IDENTIFIER FIELDS first.');
  }
}

function drop(schema: Schema, run: readonly Change<'drop'>[], base: TableMetadata): Schema {
  const columns = run
    .filter(({ path, ifExists }) => !ifExists || findColumn(schema, path))
    .map(({ path }) => structMember(schema, path, 'drop'));
  for (const column of columns) checkUnused(schema, column, base);
  const ids = new Set(columns.map(({ field }) => field.id));
  return ids.size === 0 ? schema : editInside(schema, columns[0].parent, (all) => all.filter(({ id }) => !ids.has(id)));
}

function widen(schema: Schema, { path, type }: Change<'widen'>, base: TableMetadata): Schema {
  const column = columnAt(schema, path);
  const { type: from, initialDefault, writeDefault } = column.field;
  if (!isPrimitive(from)) {
    refuse(
      `Cannot change the type of ${column.name}, which is a ${from.kind}.`,
      'Change the columns inside it instead.',
    );
  }
  if (!isPrimitive(type) || !canPromote(from, type, base.formatVersion)) {
    refuse(
      `Cannot change ${column.name} from ${typeToString(from)} to ${isPrimitive(type) ? typeToString(type) : type.kind}.`,
      'Old files are not rewritten, so only these changes are safe: int to bigint, float to double, and more decimal precision at the same scale.',
    );
  }
  // The day, the month and the year of a date stay the same as a timestamp.
  const partition = base.partitionSpecs
    .flatMap((spec) => spec.fields)
    .find(({ sourceId, transform }) => sourceId === column.field.id && ['identity', 'bucket'].includes(transform.kind));
  if (from.kind === 'date' && type.kind !== 'date' && partition)
    refuse(
      `Cannot change ${column.name} to ${type.kind}: the values of partition field ${partition.name} would change.`,
    );
  return editField(schema, column, {
    type,
    initialDefault: initialDefault === undefined ? undefined : promoteValue(initialDefault, type),
    writeDefault: writeDefault === undefined ? undefined : promoteValue(writeDefault, type),
  });
}

/** Neighbours that add to the end of one struct, or drop different columns of one, are a run. It costs one edit. */
function runsOf(changes: readonly SchemaChange[]): SchemaChange[][] {
  const runs: SchemaChange[][] = [];
  let [key, names]: [string | undefined, Set<string>] = [undefined, new Set()];
  for (const change of changes) {
    const path = change.kind === 'drop' || (change.kind === 'add' && !change.position) ? change.path : undefined;
    const own = path && JSON.stringify([change.kind, ...path.slice(0, -1)]);
    const name = path?.at(-1)?.toLowerCase() ?? '';
    if (own === undefined || own !== key || names.has(name)) {
      runs.push([]);
      [key, names] = [own, new Set()];
    }
    runs.at(-1)!.push(change);
    names.add(name);
  }
  return runs;
}

function applyRun(schema: Schema, run: readonly SchemaChange[], base: TableMetadata, lastColumnId: number): Schema {
  const [change] = run;
  switch (change.kind) {
    case 'add':
      return add(schema, run as Change<'add'>[], base, lastColumnId);
    case 'drop':
      return drop(schema, run as Change<'drop'>[], base);
    case 'widen':
      return widen(schema, change, base);
    case 'rename': {
      const column = structMember(schema, change.path, 'rename');
      const siblings = column.parent ? childFields(column.parent.field.type) : schema.fields;
      const others = siblings.filter((each) => each.id !== column.field.id);
      checkFreeNames(others, [change.name], column.parent);
      return editField(schema, column, { name: change.name });
    }
    case 'move': {
      const { field, parent } = structMember(schema, change.path, 'move');
      const without = (all: Fields): Fields => all.filter((each) => each.id !== field.id);
      return editInside(schema, parent, (all) => placed(without(all), field, change.position));
    }
    case 'comment': {
      const column = columnAt(schema, change.path);
      // An element or a map's value has no place for a comment, which Spark takes and drops.
      const isMember = (column.parent?.field.type.kind ?? 'struct') === 'struct';
      return editField(schema, column, isMember ? { doc: change.doc } : {});
    }
    case 'default': {
      const column = structMember(schema, change.path, 'give a default to');
      checkDefaults([{ ...column.field, writeDefault: change.value }], base.formatVersion);
      return editField(schema, column, { writeDefault: change.value });
    }
    case 'nullability': {
      const column = columnAt(schema, change.path);
      if (column.field.required === change.required) return schema;
      if (change.required) refuse(`Cannot make ${column.name} NOT NULL: the rows that exist may hold nulls.`);
      return editField(schema, column, { required: false });
    }
    case 'set-identifiers':
      return {
        ...schema,
        identifierFieldIds: [...new Set(change.paths.map((path) => columnAt(schema, path).field.id))],
      };
    case 'drop-identifiers': {
      const ids = change.paths.map((path) => {
        const { field, name } = columnAt(schema, path);
        return schema.identifierFieldIds.includes(field.id) ? field.id : refuse(`${name} is not an identifier field.`);
      });
      return { ...schema, identifierFieldIds: schema.identifierFieldIds.filter((id) => !ids.includes(id)) };
    }
  }
}

/** Parquet cannot store a struct without fields, so the table could never be written again. */
function checkNothingEmptied(before: Schema, after: Schema): void {
  if (after.fields.length === 0) refuse('Cannot drop every column of a table.');
  for (const { field, name } of indexSchema(after).byId.values()) {
    const old = findField(before, field.id);
    if (field.type.kind === 'struct' && field.type.fields.length === 0 && old && childFields(old.type).length > 0) {
      refuse(`Cannot drop every column of ${name}.`, 'Drop the column that holds them instead.');
    }
  }
}

/** Applies the changes in order, so each names columns as the earlier ones left them. No data file changes. */
export function schemaChangeUpdates(metadata: TableMetadata, changes: readonly SchemaChange[]): TableUpdate[] {
  const before = currentSchema(metadata);
  let [schema, lastColumnId] = [before, metadata.lastColumnId];
  for (const run of runsOf(changes)) {
    schema = applyRun(schema, run, metadata, lastColumnId);
    lastColumnId = Math.max(lastColumnId, highestFieldId(schema));
  }
  checkNothingEmptied(before, schema);
  const properties = propertiesFollowing(metadata.properties, before, schema);
  return [...schemaUpdates(metadata, schema), ...propertyUpdates(metadata.properties, properties)];
}

export function updateSchema(changes: readonly SchemaChange[]): Action {
  return { name: 'update-schema', apply: ({ table }) => schemaChangeUpdates(table.metadata, changes) };
}
