// From the types of SQL to those of a table. Field ids are left at 0, for the catalog to assign.
import { type DataType, type Field, typeName } from '../../exec/types';
import { BergyError, type Position } from '../../spec/errors';
import type { NestedField, Type } from '../../spec/types';
import type { ColumnDefinition, DeclaredType } from '../ast/ddl';
import type { StatementContext } from '../context';
import { defaultValue } from './defaults';

export interface TypeRules {
  /** Plain `TIMESTAMP` has no zone. */
  readonly hive?: boolean;
  readonly at: Position;
  /** Where a column may have a default. */
  readonly context?: StatementContext;
}

export function tableType(type: DeclaredType | DataType, column: string, rules: TypeRules): Type {
  const inner = (child: DeclaredType | DataType): Type => tableType(child, column, rules);
  switch (type.kind) {
    case 'byte':
    case 'short':
      return { kind: 'int' };
    case 'plain-timestamp':
      return { kind: rules.hive ? 'timestamp' : 'timestamptz' };
    case 'struct':
      return {
        kind: 'struct',
        fields: type.fields.map((field) => tableField(field, rules, `${column}.${field.name}`)),
      };
    case 'list':
      return { kind: 'list', elementId: 0, element: inner(type.element), elementRequired: false };
    case 'map':
      return {
        kind: 'map',
        keyId: 0,
        key: inner(type.key),
        valueId: 0,
        value: inner(type.value),
        valueRequired: false,
      };
    case 'calendar':
    case 'year-month':
    case 'day-time':
      throw new BergyError(
        'ANALYSIS',
        `Column ${column} has the type ${typeName(type)}, which this table cannot store.`,
        {
          hint: 'Give it another type, as in CAST(… AS STRING).',
          position: rules.at,
        },
      );
    default:
      return type;
  }
}

/** A query's column has no definition, and becomes optional. */
export function tableField(column: ColumnDefinition | Field, rules: TypeRules, path = column.name): NestedField {
  const declared: Partial<ColumnDefinition> = 'at' in column ? column : {};
  const type = tableType(column.type, path, { ...rules, at: declared.at ?? rules.at });
  const field = { id: 0, name: column.name, type, required: declared.required ?? false, doc: declared.comment };
  if (!declared.default) return field;
  if (!rules.context)
    throw new BergyError('ANALYSIS', `Column ${path} cannot be given a default here.`, {
      position: declared.default.at,
    });
  const value = defaultValue(declared.default, type, path, rules.context);
  return value === undefined ? field : { ...field, initialDefault: value, writeDefault: value };
}
