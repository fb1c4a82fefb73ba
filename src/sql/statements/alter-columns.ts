// From the column clauses of `ALTER TABLE` to changes of a schema.
import { columnAt, findColumn } from '../../catalog/layout';
import type { SchemaChange } from '../../commit/actions/update-schema';
import { sameType, typeName } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import { isPrimitive, type NestedField, type Schema } from '../../spec/types';
import type * as ast from '../ast/ddl';
import type { Node } from '../ast/expression';
import { quoteParts } from '../../spec/quote';
import type { StatementContext } from '../context';
import { tableField, tableType } from './column-types';
import { defaultValue } from './defaults';

function fieldAt(schema: Schema, parts: readonly string[], { at }: Node): NestedField {
  try {
    return columnAt(schema, parts).field;
  } catch (error) {
    throw error instanceof BergyError ? error.withDefaults({ position: at }) : error;
  }
}

/** Hive makes one restate a column's type, in words that may be Hive's or Spark's. */
function restates(type: ast.DeclaredType, field: NestedField, { at }: Node): boolean {
  return [false, true].some((hive) => sameType(tableType(type, field.name, { at, hive }), field.type));
}

function addition(schema: Schema, column: ast.NewColumn, context: StatementContext): SchemaChange {
  const { parts: path, required, comment: doc, position, at } = column;
  const parent = path.slice(0, -1);
  const kind = parent.length > 0 ? fieldAt(schema, parent, column).type.kind : 'struct';
  if (kind === 'list' || kind === 'map') {
    throw new BergyError('ANALYSIS', `Cannot add a column to ${parent.join('.')}, which is a ${kind}.`, {
      hint: `Did you mean ${quoteParts(path.toSpliced(-1, 0, kind === 'list' ? 'element' : 'value'))}?`,
      position: at,
    });
  }
  const { type, writeDefault } = tableField({ ...column, name: path.at(-1)! }, { at, context }, path.join('.'));
  return {
    kind: 'add',
    path,
    type,
    required,
    doc,
    position,
    ...(writeDefault !== undefined && { default: writeDefault }),
  };
}

function alteration(schema: Schema, change: ast.ColumnChange, context: StatementContext): SchemaChange[] {
  const { parts: path, name, type, comment, required, position, at } = change;
  const field = fieldAt(schema, path, change);
  if (!type && name?.toLowerCase() === field.name.toLowerCase()) {
    const hint = 'Names ignore case. To change only the case, rename the column twice.';
    throw new BergyError('ANALYSIS', `Column ${field.name} already has that name.`, { hint, position: at });
  }
  const changes: SchemaChange[] = [];
  const mayRestate = name !== undefined || !isPrimitive(field.type);
  if (type && !(mayRestate && restates(type, field, change))) {
    if (type.kind === 'byte' || type.kind === 'short') {
      const message = `Cannot change ${path.join('.')} from ${typeName(field.type)} to ${typeName(type)}.`;
      throw new BergyError('ANALYSIS', message, { hint: 'A type can only be widened.', position: at });
    }
    changes.push({ kind: 'widen', path, type: tableType(type, path.join('.'), { at }) });
  }
  if (change.default !== undefined) {
    const value = change.default && defaultValue(change.default, field.type, path.join('.'), context);
    changes.push({ kind: 'default', path, value: value ?? undefined });
  }
  if (comment !== undefined) changes.push({ kind: 'comment', path, doc: comment });
  if (required !== undefined) changes.push({ kind: 'nullability', path, required });
  if (position !== undefined) changes.push({ kind: 'move', path, position });
  if (name !== undefined && name !== field.name) changes.push({ kind: 'rename', path, name });
  return changes;
}

/** Hive's meaning. Spark would drop every column and add the listed ones anew, and so lose all of their values. */
function replacement(schema: Schema, columns: readonly ast.ColumnDefinition[]): SchemaChange[] {
  const kept: NestedField[] = [];
  for (const column of columns) {
    const field = findColumn(schema, [column.name])?.field;
    const refuse = (change: string): never => {
      throw new BergyError(
        'ANALYSIS',
        `REPLACE COLUMNS can only drop columns, and this would ${change} ${column.name}.`,
        {
          hint: 'List the columns to keep as they are. Use ADD, RENAME or ALTER COLUMN for other changes.',
          position: column.at,
        },
      );
    };
    if (!field) return refuse('add');
    if (!restates(column.type, field, column)) refuse('change the type of');
    if (kept.length > 0 && schema.fields.indexOf(field) <= schema.fields.indexOf(kept[kept.length - 1])) refuse('move');
    if ((column.required && !field.required) || (column.comment ?? field.doc) !== field.doc || column.default)
      refuse('alter');
    kept.push(field);
  }
  return schema.fields.filter((field) => !kept.includes(field)).map((field) => ({ kind: 'drop', path: [field.name] }));
}

export function schemaChanges(schema: Schema, change: ast.SchemaChange, context: StatementContext): SchemaChange[] {
  switch (change.kind) {
    case 'add-columns':
      return change.columns
        .filter(({ parts }) => !(change.ifNotExists && findColumn(schema, parts)))
        .map((column) => addition(schema, column, context));
    case 'change-columns':
      return change.changes.flatMap((each) => alteration(schema, each, context));
    case 'drop-columns':
      if (!change.ifExists) change.columns.forEach((column) => fieldAt(schema, column.parts, column));
      return change.columns.map(({ parts }) => ({ kind: 'drop', path: parts, ifExists: change.ifExists }));
    case 'replace-columns':
      return replacement(schema, change.columns);
    case 'set-identifier-fields':
      return [{ kind: 'set-identifiers', paths: change.columns.map((column) => column.parts) }];
    case 'drop-identifier-fields':
      return [{ kind: 'drop-identifiers', paths: change.columns.map((column) => column.parts) }];
  }
}
