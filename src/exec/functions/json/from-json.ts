// `from_json`. The analyser parses the schema, and passes it as the type of the second argument.
import { encodeVariant } from '../../../formats/variant/write';
import { isFloating } from '../../../spec/types';
import type { Value } from '../../../spec/values';
import { textParser } from '../../cast/from-text';
import { isDatetime, isNested, isString } from '../../coercion';
import { MICROS_PER_SECOND } from '../../datetime/calendar';
import { orNull } from '../../errors';
import { type DataType, type Field, isIntegral, STRING, typeName } from '../../types';
import { nodeOfJson } from '../../variant/json';
import type { Overload, ScalarFunction } from '../define';
import { rule, type Call } from '../signature';
import { unbase64 } from '../text/encodings';
import { jsonAsText, parseJson, type Json } from './tree';
import { datetimeReader, malformedHandler, optionsOf, type Options } from './options';

/** Gives undefined where the JSON does not fit the type. */
type Reader = (json: Json) => Value | undefined;

interface Context {
  readonly call: Call;
  readonly options: Options;
  /** Set when a struct's field was made null because it did not fit. */
  partial: boolean;
}

function scalarReader(type: DataType, { call, options }: Context): (json: NonNullable<Json>) => Value | undefined {
  if (isString(type)) return jsonAsText;
  if (type.kind === 'boolean') return (json) => (json.kind === 'boolean' ? json.value : undefined);
  if (type.kind === 'binary')
    return (json) => (json.kind === 'string' ? (orNull(unbase64)(json.value) ?? undefined) : undefined);
  const parse = isDatetime(type) ? datetimeReader(type, options) : textParser(type);
  if (!parse) throw call.error(`cannot read a ${typeName(type)}`);
  return (json) => {
    if (json.kind === 'number') {
      if (type.kind === 'timestamptz' && json.integral) return BigInt.asIntN(64, BigInt(json.text) * MICROS_PER_SECOND);
      return isFloating(type) || type.kind === 'decimal' || (isIntegral(type) && json.integral)
        ? parse(json.text)
        : undefined;
    }
    if (json.kind !== 'string' || isIntegral(type)) return undefined;
    if (isFloating(type) && !/^(NaN|[+-]?Infinity|[+-]INF)$/.test(json.value)) return undefined;
    return parse(type.kind === 'decimal' ? json.value.replaceAll(',', '') : json.value);
  };
}

function structReader(fields: readonly Field[], context: Context): Reader {
  const readers = new Map(fields.map(({ name, type }, index) => [name, { index, read: reader(type, context) }]));
  return (json) => {
    if (json?.kind !== 'object') return undefined;
    const values = fields.map((): Value => null);
    for (const [name, member] of json.members) {
      const field = readers.get(name);
      if (!field) continue;
      const value = field.read(member);
      if (value === undefined) context.partial = true;
      else values[field.index] = value;
    }
    return values;
  };
}

function allRead(values: readonly (Value | undefined)[]): Value | undefined {
  return values.includes(undefined) ? undefined : (values as Value[]);
}

function presentReader(type: DataType, context: Context): (json: NonNullable<Json>) => Value | undefined {
  if (type.kind === 'struct') return structReader(type.fields, context);
  if (type.kind === 'list') {
    const element = reader(type.element, context);
    return (json) => (json.kind === 'array' ? allRead(json.items.map(element)) : undefined);
  }
  if (type.kind !== 'map') return scalarReader(type, context);
  if (!isString(type.key)) throw context.call.error('reads only maps whose keys are strings');
  const value = reader(type.value, context);
  return (json) =>
    json.kind === 'object' ? allRead(json.members.map(([name, member]) => allRead([name, value(member)]))) : undefined;
}

function reader(type: DataType, context: Context): Reader {
  if (type.kind === 'variant') return (json) => orNull(encodeVariant)(nodeOfJson(json)) ?? undefined;
  const read = presentReader(type, context);
  return (json) => (json === null ? null : read(json));
}

function fromJson(call: Call): Overload {
  const type = call.types[1];
  if (!isNested(type) && type.kind !== 'variant') throw call.mismatch(1, 'the schema of a struct, an array or a map');
  const context: Context = { call, options: optionsOf(call, 2, ['mode']), partial: false };
  const [read, onMalformed] = [reader(type, context), malformedHandler(call, context.options)];
  const wrapsObject = type.kind === 'list' && type.element.kind === 'struct';
  const kernel = (text: string | null): Value => {
    if (text === null || text.trim() === '') return null;
    const json = parseJson(text, 'typed');
    context.partial = false;
    const value =
      json || (json === null && type.kind === 'variant')
        ? read(wrapsObject && json?.kind === 'object' ? { kind: 'array', items: [json] } : json)
        : undefined;
    if (value === undefined || context.partial) onMalformed(text);
    return value ?? (type.kind === 'struct' ? type.fields.map(() => null) : null);
  };
  return { parameters: [call.oneOf(0, STRING), ...call.types.slice(1)], type, takesNulls: true, kernel };
}

export const FROM_JSON: readonly ScalarFunction[] = [rule('from_json', [2, 3], fromJson)];
