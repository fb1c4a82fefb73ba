// `schema_of_json`.
import { quoteField } from '../../../spec/quote';
import { compareStrings } from '../../../spec/values';
import { widerType } from '../../coercion';
import { MAX_PRECISION, digitCount } from '../../decimal';
import { executionError, quoted } from '../../errors';
import {
  BOOLEAN,
  DOUBLE,
  LONG,
  STRING,
  VOID,
  decimal,
  listOf,
  structOf,
  typeName,
  type DataType,
  type Field,
} from '../../types';
import type { ScalarFunction } from '../define';
import { rule } from '../signature';
import { parseJson, type Json } from './tree';
import { optionsOf, type Options } from './options';

export function integerType(value: bigint): DataType {
  if (BigInt.asIntN(64, value) === value) return LONG;
  return digitCount(value) <= MAX_PRECISION ? decimal(digitCount(value), 0) : DOUBLE;
}

function mergeFields(fields: readonly Field[]): DataType {
  const byName = new Map<string, DataType>();
  for (const { name, type } of fields) byName.set(name, merge(byName.get(name) ?? VOID, type));
  return structOf(
    Array.from(byName, ([name, type]) => ({ name, type })).sort((a, b) => compareStrings(a.name, b.name)),
  );
}

/** Values with nothing in common are strings. */
function merge(a: DataType, b: DataType): DataType {
  if (a.kind === 'struct' && b.kind === 'struct') return mergeFields([...a.fields, ...b.fields]);
  if (a.kind === 'list' && b.kind === 'list') return listOf(merge(a.element, b.element));
  return widerType(a, b, false) ?? STRING;
}

function jsonType(json: Json): DataType {
  switch (json?.kind) {
    case undefined:
      return VOID;
    case 'boolean':
      return BOOLEAN;
    case 'string':
      return json.value === '' ? VOID : STRING;
    case 'number':
      return json.integral ? integerType(BigInt(json.text)) : DOUBLE;
    case 'array':
      return listOf(json.items.map(jsonType).reduce(merge, VOID));
    case 'object':
      return mergeFields(json.members.map(([name, value]) => ({ name, type: jsonType(value) })));
  }
}

/** A type that was never seen is a string. A struct with no fields gives undefined, and is left out. */
export function schemaText(type: DataType): string | undefined {
  if (type.kind === 'list') {
    const element = schemaText(type.element);
    return element && `ARRAY<${element}>`;
  }
  if (type.kind !== 'struct') return typeName(type.kind === 'unknown' ? STRING : type).toUpperCase();
  const fields = type.fields.flatMap(({ name, type }) => {
    const text = name === '' ? undefined : schemaText(type);
    return text ? `${quoteField(name)}: ${text}` : [];
  });
  return fields.length > 0 ? `STRUCT<${fields.join(', ')}>` : undefined;
}

function schemaOfJson(text: string): string {
  const json = text.trim() === '' ? null : parseJson(text, 'typed');
  if (json === undefined) throw executionError(`${quoted(text)} is not valid JSON.`);
  return schemaText(jsonType(json)) ?? (json?.kind === 'array' ? 'ARRAY<STRUCT<>>' : 'STRUCT<>');
}

export function inference(
  name: string,
  known: readonly string[],
  infer: (text: string, options: Options) => string,
): ScalarFunction {
  return rule(name, [1, 2], (call) => {
    if (call.constantString(0) === null) throw call.mismatch(0, 'a string');
    const options = optionsOf(call, 1, known);
    return { parameters: call.types, type: STRING, kernel: (text: string) => infer(text, options) };
  });
}

export const JSON_SCHEMA: readonly ScalarFunction[] = [inference('schema_of_json', [], schemaOfJson)];
