// Values as the public `Result` gives them.
import type { Variant, VariantNode } from '../formats/variant/model';
import { decodeVariant } from '../formats/variant/read';
import { toBase64 } from '../spec/bytes';
import { formatDate, formatDecimal, formatTime, formatTimestamp, toHex } from '../spec/text';
import type { Type } from '../spec/types';
import type { Value } from '../spec/values';
import type { Json } from './api/common';

export type Encoder = (value: Value) => Json;

type Items = readonly Value[];

function variantJson(node: VariantNode): Json {
  if (node === null) return null;
  if (node.kind === 'array') return node.items.map(variantJson);
  if (node.kind === 'object')
    return Object.fromEntries(node.members.map(([name, value]) => [name, variantJson(value)]));
  const { type, value } = node;
  if (value instanceof Uint8Array) return toBase64(value);
  const json = encoderOf(type)(value);
  return type.kind === 'long' || type.kind === 'decimal' ? Number(json) : json;
}

function encoderOfPresent(type: Type): (value: never) => Json {
  switch (type.kind) {
    case 'unknown':
      return () => null;
    case 'boolean':
    case 'string':
    case 'uuid':
      return (value: boolean | string) => value;
    case 'int':
      // Arithmetic on numbers can leave -0, which no integer is.
      return (value: number) => value + 0;
    case 'long':
      return String;
    case 'float':
    case 'double':
      return (value: number) => (Number.isFinite(value) ? value : String(value));
    case 'decimal':
      return (value: bigint) => formatDecimal(value, type.scale);
    case 'date':
      return formatDate;
    case 'time':
      return (value: bigint) => formatTime(value);
    case 'timestamp':
      return (value: bigint) => formatTimestamp(value);
    case 'timestamptz':
      return (value: bigint) => `${formatTimestamp(value)}+00:00`;
    case 'timestamp_ns':
      return (value: bigint) => formatTimestamp(value, 9);
    case 'timestamptz_ns':
      return (value: bigint) => `${formatTimestamp(value, 9)}+00:00`;
    case 'binary':
    case 'fixed':
    case 'geometry':
    case 'geography':
      return toHex;
    case 'variant':
      return (value: Variant) => variantJson(decodeVariant(value));
    case 'list': {
      const element = encoderOf(type.element);
      return (items: Items) => items.map((item) => element(item));
    }
    case 'map': {
      const [key, value] = [encoderOf(type.key), encoderOf(type.value)];
      return (pairs: readonly Items[]) => pairs.map((pair) => [key(pair[0]), value(pair[1])]);
    }
    case 'struct': {
      const fields = type.fields.map((field) => [field.name, encoderOf(field.type)] as const);
      return (items: Items) => Object.fromEntries(fields.map(([name, encode], i) => [name, encode(items[i])]));
    }
  }
}

export function encoderOf(type: Type): Encoder {
  const encode = encoderOfPresent(type);
  return (value) => (value === null ? null : encode(value as never));
}
