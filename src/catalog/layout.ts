// The rules that tie a table's schema, partition spec and sort order together.
import { refuse } from '../spec/errors';
import { currentSchema, currentSortOrder, currentSpec } from '../spec/metadata';
import type { PartitionSpec, SortField, TableMetadata, Transform } from '../spec/model';
import { childFields, findField, type HasFields, type IndexedField, indexField, indexSchema } from '../spec/schema';
import { didYouMean } from '../spec/suggest';
import { canTransform, transformName } from '../spec/transforms';
import { typeToString } from '../spec/type-json';
import { isFloating, isPrimitive, type NestedField, type Schema, type Type } from '../spec/types';
import type { ColumnPath, SortTerm } from './catalog';
import { dottedName } from './names';

const VERSION_3_TYPES: readonly Type['kind'][] = [
  'unknown',
  'variant',
  'timestamp_ns',
  'timestamptz_ns',
  'geometry',
  'geography',
];

const SET_VERSION_3 = "set the table property 'format-version' to 3.";

/** Finds a column without regard to case. The `element` or `value` that leads to a struct may be left out. */
export function findColumn(schema: HasFields, path: ColumnPath): IndexedField | undefined {
  // No index is made, as one statement may ask of a thousand versions of a schema.
  let column: IndexedField | undefined;
  for (const name of path) {
    const type = column?.field.type;
    const fields = type ? childFields(type) : schema.fields;
    const inner = type && type.kind !== 'struct' ? fields.at(-1) : undefined;
    let field = findField({ fields }, [name]);
    if (!field && inner?.type.kind === 'struct')
      [column, field] = [indexField(inner, column), findField(inner.type, [name])];
    if (!field) return undefined;
    column = indexField(field, column);
  }
  return column;
}

export function columnAt(schema: HasFields, path: ColumnPath): IndexedField {
  return (
    findColumn(schema, path) ??
    refuse(`The table has no column ${dottedName(path)}.`, didYouMean(path.join('.'), columnNames(schema)))
  );
}

export function columnNames(schema: HasFields): string[] {
  return [...indexSchema(schema).byName.keys()];
}

/** Refuses two names in one struct that SQL could not tell apart. */
export function checkDistinctNames(fields: readonly NestedField[], above: ColumnPath = []): void {
  const seen = new Set<string>();
  for (const { name, type } of fields) {
    if (name === '') refuse('A column name cannot be empty.');
    if (seen.has(name.toLowerCase())) refuse(`Column ${dottedName([...above, name])} is given more than once.`);
    seen.add(name.toLowerCase());
    checkDistinctNames(childFields(type), [...above, name]);
  }
}

export function sortFieldsOf(schema: HasFields, terms: readonly SortTerm[]): SortField[] {
  return terms.map(({ column, transform, direction, nullOrder }) => {
    return { sourceId: columnAt(schema, column).field.id, transform, direction, nullOrder };
  });
}

export function isTimeTransform({ kind }: Transform): boolean {
  return kind === 'year' || kind === 'month' || kind === 'day' || kind === 'hour';
}

function checkSource(use: string, source: IndexedField | undefined, transform: Transform): void {
  if (transform.kind === 'void') return;
  if (!source) refuse(`The table would ${use} a column that it does not have.`);
  const { type } = source.field;
  if (source.repeated) refuse(`Cannot ${use} ${source.name}, which lies inside a list or a map.`);
  if (!isPrimitive(type)) refuse(`Cannot ${use} ${source.name}, which is a ${type.kind}.`);
  const size = transform.kind === 'bucket' ? transform.count : transform.kind === 'truncate' ? transform.width : 1;
  if (!Number.isInteger(size) || size < 1 || size >= 2 ** 31) {
    refuse(`The argument of ${transform.kind} must be an int above 0, and not ${size}.`);
  }
  if (transform.kind !== 'unknown' && !canTransform(transform, type)) {
    refuse(`Cannot ${use} ${transformName(transform)} of ${source.name}, whose type is ${typeToString(type)}.`);
  }
}

/** Java cannot load a table that breaks this in any spec, old ones included. */
function checkPartitionNames(schema: Schema, spec: PartitionSpec): void {
  const { byId, byName } = indexSchema(schema);
  spec.fields.forEach(({ name, sourceId }, i) => {
    if (name === '') refuse('A partition field name cannot be empty.');
    if (spec.fields.findIndex((field) => field.name === name) < i)
      refuse(`Two partition fields would be named ${name}.`);
    const namesake = byName.get(name);
    if (namesake && byId.has(sourceId) && namesake.field.id !== sourceId) {
      refuse(
        `The name ${name} would belong both to a column and to a partition field of ${byId.get(sourceId)?.name}.`,
        'Choose another name.',
      );
    }
  });
}

function checkIdentifierField(column: IndexedField | undefined): void {
  if (!column) refuse('An identifier field would name a column that the table does not have.');
  const because = (reason: string): never => refuse(`Column ${column.name} cannot be an identifier field: ${reason}.`);
  const { type } = column.field;
  if (!isPrimitive(type) || isFloating(type)) because(`it is a ${type.kind}`);
  if (column.repeated) because('it lies inside a list or a map');
  for (let at: IndexedField | undefined = column; at; at = at.parent) {
    if (!at.field.required) because(`${at === column ? 'it' : at.name} must then be NOT NULL`);
  }
}

export function checkDefaults(fields: readonly NestedField[], formatVersion: number): void {
  for (const { name, type, writeDefault } of formatVersion < 3 ? fields : []) {
    if (writeDefault !== undefined)
      refuse(`Column ${name} has a default, which needs format version 3.`, `Leave it out, or ${SET_VERSION_3}`);
    checkDefaults(childFields(type), formatVersion);
  }
}

export function checkLayout(metadata: TableMetadata): void {
  const schema = currentSchema(metadata);
  const { byId, byName } = indexSchema(schema);
  for (const column of byId.values()) {
    const { name, field } = column;
    if (byName.get(name) !== column) refuse(`Two columns would have the dotted name ${name}.`);
    if (metadata.formatVersion < 3 && VERSION_3_TYPES.includes(field.type.kind)) {
      refuse(
        `Column ${name} has type ${field.type.kind}, which needs format version 3.`,
        `Give it another type, or ${SET_VERSION_3}`,
      );
    }
    if (field.type.kind === 'unknown' && field.required)
      refuse(`Column ${name} has type unknown, so it cannot be NOT NULL.`);
  }
  for (const id of schema.identifierFieldIds) checkIdentifierField(byId.get(id));
  for (const spec of metadata.partitionSpecs) checkPartitionNames(schema, spec);
  for (const field of currentSpec(metadata).fields)
    checkSource('partition by', byId.get(field.sourceId), field.transform);
  for (const field of currentSortOrder(metadata).fields)
    checkSource('sort by', byId.get(field.sourceId), field.transform);
}
