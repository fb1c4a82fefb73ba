// Fits values to the columns that they are written to, by Spark's ANSI assignment rules.
import { canStoreAssign, everyPart, isNested } from '../../exec/coercion';
import { call, caseOf, convert, fieldOf, isNull, literal, share, struct } from '../../exec/plan/build';
import { itemOf, type Item } from '../../exec/plan/plan';
import type { Scalar } from '../../exec/plan/scalar';
import { typeName, VOID, type DataType, type Field } from '../../exec/types';
import { sameName } from '../../spec/quote';
import type { NestedField } from '../../spec/types';
import type { Place } from '../analyse/context';
import { analysisError, at } from '../analyse/errors';
import { analyseExpr } from '../analyse/expression';
import { fieldIndex, findName } from '../analyse/names';
import { findColumn, type ScopeColumn, visible } from '../analyse/scope';
import type { Assignment } from '../ast/dml';
import type { Expr } from '../ast/expression';

/** How the fields of a struct value find the column's. */
export type Matching = 'by-position' | 'by-name';

function isStoredAlike(from: DataType, to: DataType): boolean {
  if (isNested(from)) return everyPart(from, to, isStoredAlike);
  return from.kind === to.kind && typeName(from) === typeName(to) && (to.kind !== 'fixed' || from === to);
}

function isInOrder(from: DataType, to: DataType): boolean {
  if (from.kind !== to.kind || !isNested(from)) return true;
  const names = (type: DataType): string[] => (type.kind === 'struct' ? type.fields.map((field) => field.name) : []);
  return everyPart(from, to, isInOrder) && names(from).every((name, i) => sameName(name, names(to)[i]));
}

function mapParts(name: string, value: Scalar, types: readonly DataType[], body: (part: Scalar) => Scalar): Scalar {
  const parameters = types.map((_, i) => `part${i}`);
  const result = body({ kind: 'variable', name: parameters.at(-1)!, type: types.at(-1)!, args: [] });
  const lambda: Scalar = { kind: 'lambda', parameters, type: result.type, args: [result] };
  return call(
    name,
    [value, lambda],
    [{ type: value.type }, { type: VOID, lambda: { arity: types.length, answers: [result.type] } }],
  );
}

function unlessNull(value: Scalar, type: DataType, fields: (shared: Scalar) => Scalar[]): Scalar {
  return share(value, (shared) => caseOf([[isNull(shared), literal(null, type)]], struct(fields(shared), type)));
}

function reordered(value: Scalar, to: DataType, path: string): Scalar {
  const from = value.type;
  if (from.kind === 'list' && to.kind === 'list') {
    return mapParts('transform', value, [from.element], (element) =>
      assign(element, to.element, `${path}.element`, 'by-name'),
    );
  }
  if (from.kind === 'map' && to.kind === 'map') {
    const values = mapParts('transform_values', value, [from.key, from.value], (each) =>
      assign(each, to.value, `${path}.value`, 'by-name'),
    );
    return assign(values, to, path, 'by-position');
  }
  if (from.kind !== 'struct' || to.kind !== 'struct') return value;
  const extra = from.fields.find((field) => !to.fields.some((wanted) => sameName(wanted.name, field.name)));
  if (extra)
    throw analysisError(
      `${path} has no field named ${extra.name}.`,
      `Its type is ${typeName(to)}. Use named_struct to name the fields.`,
    );
  return unlessNull(value, to, (shared) =>
    to.fields.map((field) => {
      if (!from.fields.some((each) => sameName(each.name, field.name))) {
        if ((field as NestedField).writeDefault !== undefined) return defaultOf(field as NestedField);
        throw analysisError(`The value for ${path} lacks the field ${field.name}.`);
      }
      const index = fieldIndex(from.fields, field.name);
      return assign(fieldOf(shared, index, from.fields[index].type), field.type, `${path}.${field.name}`, 'by-name');
    }),
  );
}

export function assign(value: Scalar, to: DataType, path: string, matching: Matching): Scalar {
  if (matching === 'by-name' && !isInOrder(value.type, to)) return reordered(value, to, path);
  if (!canStoreAssign(value.type, to)) {
    throw analysisError(
      `Cannot write ${typeName(value.type)} to ${path}, which is ${typeName(to)}.`,
      `Use CAST(… AS ${typeName(to)}) if that is meant.`,
    );
  }
  return isStoredAlike(value.type, to) ? { ...value, type: to } : convert(value, to);
}

function defaultOf(field: NestedField): Scalar {
  return literal(field.writeDefault ?? null, field.type);
}

/** The value of a column that a statement leaves out. */
export function omitted(field: NestedField): Scalar {
  if (!field.required || field.writeDefault !== undefined) return defaultOf(field);
  throw analysisError(`The statement gives no value for ${field.name}, which is required.`, 'Add it to the columns.');
}

export function isDefault(expr: Expr): boolean {
  return expr.kind === 'name' && expr.parts.length === 1 && sameName(expr.parts[0], 'default');
}

/** The items that compute a row of the table. An error in one names its column. */
export function rowItems(fields: readonly Field[], values: readonly Scalar[]): Item[] {
  return values.map((value, i) => itemOf({ ...value, target: fields[i].name }));
}

/** An assignment whose path has been resolved to positions. */
interface Change {
  readonly path: readonly number[];
  readonly value: Scalar;
}

function resolve(
  { target, value }: Assignment,
  fields: readonly NestedField[],
  columns: readonly ScopeColumn[],
  place: Place,
): Change {
  const { path, field, name } = at(target, () => {
    const parts = target.parts.slice((findColumn(columns, target.parts)?.used ?? 1) - 1);
    const positions = [fieldIndex(fields, parts[0], 'column')];
    let found = fields[positions[0]];
    for (const part of parts.slice(1)) {
      if (found.type.kind !== 'struct')
        throw analysisError(
          `Only a struct's fields can be set one by one, and ${found.name} is ${typeName(found.type)}.`,
        );
      positions.push(fieldIndex(found.type.fields, part));
      found = found.type.fields[positions[positions.length - 1]];
    }
    return { path: positions, field: found, name: parts.join('.') };
  });
  if (value.kind === 'name' && isDefault(value) && !findName(value, place)) return { path, value: defaultOf(field) };
  return { path, value: at(value, () => assign(analyseExpr(value, place), field.type, name, 'by-name')) };
}

function changed(fields: readonly NestedField[], old: (index: number) => Scalar, changes: readonly Change[]): Scalar[] {
  return fields.map((field, index) => {
    const own = changes
      .filter(({ path }) => path[0] === index)
      .map(({ path, value }) => ({ path: path.slice(1), value }));
    if (own.length === 0) return old(index);
    if (own.some(({ path }) => path.length === 0) || field.type.kind !== 'struct') {
      if (own.length > 1) throw analysisError(`${field.name} is set more than once.`);
      return own[0].value;
    }
    const children = field.type.fields;
    return struct(
      changed(children, (child) => fieldOf(old(index), child, children[child].type), own),
      field.type,
    );
  });
}

/** A value for each field: the assigned one, or what `old` gives. `columns` are the target's, for qualified names. */
export function applyAssignments(
  assignments: readonly Assignment[],
  fields: readonly NestedField[],
  columns: readonly ScopeColumn[],
  old: (index: number) => Scalar,
  place: Place,
): Scalar[] {
  const shown = visible(columns);
  return changed(
    fields,
    old,
    assignments.map((each) => resolve(each, fields, shown, place)),
  );
}
