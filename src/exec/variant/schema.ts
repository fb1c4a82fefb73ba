// The type that Spark infers for what a variant holds.
import type { VariantNode } from '../../formats/variant/model';
import { quoteField } from '../../spec/quote';
import { isFloating } from '../../spec/types';
import { compareStrings } from '../../spec/values';
import { isDatetime, widerType } from '../coercion';
import { asDecimalType, MAX_PRECISION } from '../decimal';
import {
  type DataType,
  decimal,
  DOUBLE,
  type Field,
  isNumeric,
  listOf,
  structOf,
  typeName,
  VARIANT,
  VOID,
} from '../types';
import { normalized } from './json';

function mergeFields(fields: readonly Field[]): DataType {
  const types = new Map<string, DataType>();
  for (const { name, type } of fields) types.set(name, mergeSchemas(types.get(name) ?? VOID, type));
  return structOf([...types].sort(([a], [b]) => compareStrings(a, b)).map(([name, type]) => ({ name, type })));
}

function mergeNumbers(a: DataType, b: DataType): DataType {
  if (a.kind === 'double' || b.kind === 'double') return DOUBLE;
  if (isFloating(a) || isFloating(b)) return a.kind === 'decimal' || b.kind === 'decimal' ? VARIANT : { kind: 'float' };
  const [x, y] = [asDecimalType(a)!, asDecimalType(b)!];
  const scale = Math.max(x.scale, y.scale);
  const precision = scale + Math.max(x.precision - x.scale, y.precision - y.scale);
  return precision > MAX_PRECISION ? DOUBLE : decimal(precision, scale);
}

/** Types with nothing in common meet in `VARIANT`. */
export function mergeSchemas(a: DataType, b: DataType): DataType {
  if (a.kind === 'unknown' || b.kind === 'unknown') return a.kind === 'unknown' ? b : a;
  if (a.kind === 'list' && b.kind === 'list') return listOf(mergeSchemas(a.element, b.element));
  if (a.kind === 'struct' && b.kind === 'struct') return mergeFields([...a.fields, ...b.fields]);
  if (a.kind === b.kind && a.kind !== 'decimal') return a;
  if (isNumeric(a) && isNumeric(b)) return mergeNumbers(a, b);
  return isDatetime(a) && isDatetime(b) ? widerType(a, b)! : VARIANT;
}

export function schemaOf(node: VariantNode): DataType {
  if (node === null) return VOID;
  if (node.kind === 'scalar') return normalized(node).type;
  if (node.kind === 'array') return listOf(node.items.map(schemaOf).reduce(mergeSchemas, VOID));
  return mergeFields(node.members.map(([name, value]) => ({ name, type: schemaOf(value) })));
}

export function schemaText(type: DataType): string {
  if (type.kind === 'list') return `ARRAY<${schemaText(type.element)}>`;
  if (type.kind !== 'struct') return type.kind === 'uuid' ? 'UUID' : typeName(type).toUpperCase();
  return `OBJECT<${type.fields.map((field) => `${quoteField(field.name)}: ${schemaText(field.type)}`).join(', ')}>`;
}
