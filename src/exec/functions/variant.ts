// Spark's functions on variants. The analyser passes `variant_get`'s type as the type of the third argument.
import type { Variant } from '../../formats/variant/model';
import { decodeVariant, variantAt, type VariantPath } from '../../formats/variant/read';
import { encodeVariant } from '../../formats/variant/write';
import type { Value } from '../../spec/values';
import { conversion } from '../cast/cast';
import { isNested, isString } from '../coercion';
import { executionError, quoted } from '../errors';
import { BOOLEAN, INT, STRING, typeName, VARIANT, VOID, type DataType } from '../types';
import { fitsVariant, nodeOf, nodeReader } from '../variant/convert';
import { nodeOfJson } from '../variant/json';
import { mergeSchemas, schemaOf, schemaText } from '../variant/schema';
import type { AggregateFunction, GeneratorFunction, ScalarFunction } from './define';
import { parseJson } from './json/tree';
import { memoLast, rule, withTry, type Call } from './signature';

/** Nothing is cast to a variant unasked. */
function variantArgument(call: Call): DataType {
  if (call.types[0].kind === 'variant' || call.types[0].kind === 'unknown') return VARIANT;
  throw call.error(
    `needs a variant as argument 1, but got ${typeName(call.types[0])}`,
    'parse_json makes one from text.',
  );
}

function parseVariant(text: string): Variant {
  const json = parseJson(text, 'strict');
  if (json !== undefined) return encodeVariant(nodeOfJson(json));
  throw executionError(
    `The string ${quoted(text)} is not JSON.`,
    'Correct it, or use try_parse_json to get null instead.',
  );
}

function parsePath(path: string): VariantPath {
  const matches = Array.from(path.slice(1).matchAll(/\.([^.[]+)|\['([^']*)'\]|\["([^"]*)"\]|\[(\d+)\]/gy));
  if (`$${matches.map(([text]) => text).join('')}` !== path)
    throw executionError(`${quoted(path)} is not a path into a variant.`, "Write it like $.a[0] or $['a b'].");
  return matches.map(([, dotted, single, double, index]) => dotted ?? single ?? double ?? Number(index));
}

export const VARIANTS: readonly ScalarFunction[] = [
  ...withTry(
    rule('parse_json', 1, (call) => {
      if (!isString(call.types[0]) && call.types[0].kind !== 'unknown') throw call.mismatch(0, 'a string');
      return { parameters: [STRING], type: VARIANT, kernel: parseVariant };
    }),
  ),
  rule('variant_get try_variant_get', [2, 3], (call) => {
    const type = call.types[2] ?? VARIANT;
    if (!fitsVariant(type)) throw call.error(`cannot give a ${typeName(type)}`);
    const [pathOf, read] = [memoLast(parsePath), nodeReader(type, call.name !== 'variant_get', conversion)];
    const kernel = (variant: Variant | null, path: string | null): Value => {
      const node = variant === null || path === null ? undefined : variantAt(variant, pathOf(path));
      return node === undefined ? null : read(node);
    };
    return {
      parameters: [variantArgument(call), call.oneOf(1, STRING), ...call.types.slice(2)],
      type,
      takesNulls: true,
      kernel,
    };
  }),
  rule('is_variant_null', 1, (call) => ({
    parameters: [variantArgument(call)],
    type: BOOLEAN,
    takesNulls: true,
    kernel: (variant: Variant | null) => variant?.[1][0] === 0,
  })),
  rule('schema_of_variant', 1, (call) => ({
    parameters: [variantArgument(call)],
    type: STRING,
    kernel: (variant: Variant) => schemaText(schemaOf(decodeVariant(variant))),
  })),
  rule('to_variant_object', 1, (call) => {
    const [type] = call.types;
    if (!isNested(type)) throw call.mismatch(0, 'a struct, an array or a map');
    if (!fitsVariant(type))
      throw call.error(`cannot put a ${typeName(type)} in a variant`, 'Give each part a type, and maps string keys.');
    return { parameters: [type], type: VARIANT, kernel: (value: Value) => encodeVariant(nodeOf(value, type)) };
  }),
];

export const SCHEMA_OF_VARIANTS: AggregateFunction = rule('schema_of_variant_agg', 1, (call) => ({
  parameters: [variantArgument(call)],
  type: STRING,
  create() {
    const types: DataType[] = [];
    return {
      grow: () => {},
      add(group: number, variant: Variant) {
        types[group] = mergeSchemas(types[group] ?? VOID, schemaOf(decodeVariant(variant)));
      },
      result: (group: number) => schemaText(types[group] ?? VOID),
    };
  },
}));

export const VARIANT_EXPLODE: GeneratorFunction = rule('variant_explode', 1, (call) => ({
  parameters: [variantArgument(call)],
  fields: Object.entries({ pos: INT, key: STRING, value: VARIANT }).map(([name, type]) => ({ name, type })),
  kernel(variant: Variant | null): Value[][] {
    const node = variant && decodeVariant(variant);
    if (node?.kind === 'array') return node.items.map((item, i) => [i, null, encodeVariant(item)]);
    return node?.kind === 'object' ? node.members.map(([name, value], i) => [i, name, encodeVariant(value)]) : [];
  },
}));
