// Between a variant's tree and values of other types.
import { scalar, type Variant, type VariantNode } from '../../formats/variant/model';
import { decodeVariant } from '../../formats/variant/read';
import { encodeVariant } from '../../formats/variant/write';
import type { PrimitiveType } from '../../spec/types';
import type { Primitive, Value } from '../../spec/values';
import { isString, plainType } from '../coercion';
import { executionError, quoted } from '../errors';
import { isIntegral, typeName, type DataType } from '../types';
import { nodeJson, normalized } from './json';

type Items = readonly Value[];
/** Undefined if the types have no cast. The cast gives undefined for a bad value. */
export type ScalarCasts = (from: DataType, to: DataType) => ((value: never) => Value | undefined) | undefined;

const NEVER_HELD = ['unknown', 'calendar', 'year-month', 'day-time', 'geometry', 'geography'];
/** The seconds that a timestamp can hold. */
const MAX_SECONDS = 2n ** 63n / 1_000_000n;

/** Whether a variant can hold values of the type. Without `objects`, no struct or map may be in it. */
export function fitsVariant(type: DataType, objects = true): boolean {
  if (type.kind === 'list') return fitsVariant(type.element, objects);
  if (type.kind === 'map') return objects && isString(type.key) && fitsVariant(type.value);
  if (type.kind === 'struct') return objects && type.fields.every((field) => fitsVariant(field.type));
  return !NEVER_HELD.includes(type.kind);
}

export function nodeOf(value: Value, type: DataType): VariantNode {
  if (value === null) return null;
  switch (type.kind) {
    case 'variant':
      return decodeVariant(value as Variant);
    case 'list':
      return { kind: 'array', items: (value as Items).map((item) => nodeOf(item, type.element)) };
    case 'map':
      return {
        kind: 'object',
        members: (value as Items[]).map(([key, item]) => [key as string, nodeOf(item, type.value)]),
      };
    case 'struct':
      return {
        kind: 'object',
        members: type.fields.map((field, i) => [field.name, nodeOf((value as Items)[i], field.type)]),
      };
    default:
      if (isIntegral(type)) return scalar({ kind: 'long' }, BigInt(value as number | bigint));
      return scalar(plainType(type) as PrimitiveType, value as Primitive);
  }
}

function presentReader(
  to: DataType,
  safe: boolean,
  casts: ScalarCasts,
): (node: NonNullable<VariantNode>) => Value | undefined {
  if (to.kind === 'list') {
    const element = nodeReader(to.element, safe, casts);
    return (node) => (node.kind === 'array' ? node.items.map(element) : undefined);
  }
  if (to.kind === 'map') {
    const read = nodeReader(to.value, safe, casts);
    return (node) => (node.kind === 'object' ? node.members.map(([name, value]) => [name, read(value)]) : undefined);
  }
  if (to.kind === 'struct') {
    const readers = to.fields.map((field) => nodeReader(field.type, safe, casts));
    return (node) => {
      if (node.kind !== 'object') return undefined;
      const members = new Map(node.members);
      return to.fields.map(({ name }, i) => (members.has(name) ? readers[i](members.get(name)!) : null));
    };
  }
  const byType = new Map<string, ReturnType<ScalarCasts>>();
  return (node) => {
    if (node.kind !== 'scalar') return to.kind === 'string' ? nodeJson(node) : undefined;
    const { type, value } = normalized(node);
    // Here Spark fails, where its plain cast stops at the end of the range.
    if (
      to.kind === 'timestamptz' &&
      type.kind === 'long' &&
      ((value as bigint) > MAX_SECONDS || (value as bigint) < -MAX_SECONDS)
    )
      return undefined;
    const key = typeName(type);
    if (!byType.has(key)) byType.set(key, casts(type, to));
    return byType.get(key)?.(value as never);
  };
}

/** A part that does not fit its type is an `EXECUTION` error, or with `safe` a null. */
export function nodeReader(to: DataType, safe: boolean, casts: ScalarCasts): (node: VariantNode) => Value {
  if (to.kind === 'variant') return encodeVariant;
  const read = presentReader(to, safe, casts);
  return (node) => {
    const value = node === null ? null : read(node);
    if (value !== undefined || safe) return value ?? null;
    const hint = 'Use try_variant_get or try_cast to get null instead.';
    throw executionError(`The variant ${quoted(nodeJson(node))} cannot be cast to ${typeName(to)}.`, hint);
  };
}
