// From the types of SQL to those of a table. Field ids are left at 0, for the catalog to assign.
import { type DataType, type Field, typeName } from '../../exec/types';
import { BergyError, type Position } from '../../spec/errors';
import type { NestedField, Type } from '../../spec/types';
import type { ColumnChange, ColumnDefinition, DeclaredType } from '../ast/ddl';

export interface TypeRules {
  /** Plain `TIMESTAMP` has no zone. */
  readonly hive?: boolean;
  readonly at: Position;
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
    case 'unknown':
    case 'calendar':
    case 'year-month':
    case 'day-time':
      throw new BergyError(
        'ANALYSIS',
        `Column ${column} has the type ${typeName(type)}, which this table cannot store.`,
        {
          hint: `Give it another type, as in CAST(${type.kind === 'unknown' ? 'NULL' : '…'} AS STRING).`,
          position: rules.at,
        },
      );
    default:
      return type;
  }
}

export function checkNoDefault(column: Pick<ColumnChange, 'default'>): void {
  if (column.default === undefined) return;
  throw new BergyError('UNSUPPORTED', 'Bergy does not support default values, which need format version 3.', {
    position: column.default?.at,
  });
}

/** A query's column has no definition, and becomes optional. */
export function tableField(column: ColumnDefinition | Field, rules: TypeRules, path = column.name): NestedField {
  const declared: Partial<ColumnDefinition> = 'at' in column ? column : {};
  checkNoDefault(declared);
  const type = tableType(column.type, path, { hive: rules.hive, at: declared.at ?? rules.at });
  return { id: 0, name: column.name, type, required: declared.required ?? false, doc: declared.comment };
}
