// The JSON form of one value, which defaults use.
import { JsonNode } from './json';
import {
  formatDate,
  formatDecimal,
  formatTime,
  formatTimestamp,
  fromHex,
  isUuid,
  parseDecimal,
  parseIsoDate,
  parseIsoTime,
  parseIsoTimestamp,
  shortestFloat,
  toHex,
} from './text';
import type { Type } from './types';
import type { Value } from './values';

/** Which default of its own a struct's child takes where the struct's default leaves it out. */
export type DefaultKind = 'initialDefault' | 'writeDefault';

/** The result may hold bigints: write it with `stringifyJson`. */
export function valueToJson(type: Type, value: Value, kind: DefaultKind = 'initialDefault'): unknown {
  if (value === null) return null;
  switch (type.kind) {
    case 'float':
    case 'double':
      if (!Number.isFinite(value)) return String(value);
      return type.kind === 'float' ? shortestFloat(value as number) : value;
    case 'decimal':
      return formatDecimal(value as bigint, type.scale);
    case 'date':
      return formatDate(value as number);
    case 'time':
      return formatTime(value as bigint);
    case 'timestamp':
    case 'timestamp_ns':
      return formatTimestamp(value as bigint, type.kind === 'timestamp' ? 6 : 9);
    case 'timestamptz':
    case 'timestamptz_ns':
      return `${formatTimestamp(value as bigint, type.kind === 'timestamptz' ? 6 : 9)}+00:00`;
    case 'binary':
    case 'fixed':
    case 'geometry':
    case 'geography':
      return toHex(value as Uint8Array);
    case 'list':
      return (value as Value[]).map((item) => valueToJson(type.element, item, kind));
    case 'map':
      return {
        keys: (value as Value[][]).map(([key]) => valueToJson(type.key, key, kind)),
        values: (value as Value[][]).map(([, item]) => valueToJson(type.value, item, kind)),
      };
    case 'struct':
      return Object.fromEntries(
        type.fields.flatMap((field, i) => {
          const child = (value as Value[])[i];
          return child === (field[kind] ?? null) ? [] : [[field.id, valueToJson(field.type, child, kind)]];
        }),
      );
    default:
      return value;
  }
}

export function valueFromJson(type: Type, json: unknown, kind: DefaultKind = 'initialDefault'): Value {
  const node = JsonNode.of(json, 'value');
  const value = node.value === null ? null : read(type, node, kind);
  if (value === undefined) throw node.expected(`a value of type ${type.kind}`);
  return value;
}

function read(type: Type, node: JsonNode, kind: DefaultKind): Value | undefined {
  switch (type.kind) {
    case 'boolean':
      return node.boolean();
    case 'int':
      return node.int();
    case 'long':
      return node.long();
    case 'float':
    case 'double': {
      const value = Number(node.value);
      if (Number.isNaN(value) && node.value !== 'NaN') return undefined;
      return type.kind === 'float' ? Math.fround(value) : value;
    }
    case 'decimal':
      return parseDecimal(String(node.value), type.scale);
    case 'date':
      return parseIsoDate(node.string());
    case 'time':
      return parseIsoTime(node.string());
    case 'timestamp':
    case 'timestamptz':
      return parseIsoTimestamp(node.string());
    case 'timestamp_ns':
    case 'timestamptz_ns':
      return parseIsoTimestamp(node.string(), 9);
    case 'string':
      return node.string();
    case 'uuid':
      return isUuid(node.string()) ? node.string().toLowerCase() : undefined;
    case 'binary':
    case 'fixed':
      return fromHex(node.string());
    case 'list':
      return node.items().map((item) => valueFromJson(type.element, item, kind));
    case 'map': {
      const [keys, values] = [node.get('keys').items(), node.get('values').items()];
      if (keys.length !== values.length) return undefined;
      return keys.map((key, i) => [valueFromJson(type.key, key, kind), valueFromJson(type.value, values[i], kind)]);
    }
    case 'struct':
      return type.fields.map((field) => {
        const child = node.get(String(field.id));
        return child.value === undefined ? (field[kind] ?? null) : valueFromJson(field.type, child, kind);
      });
    default:
      return undefined;
  }
}
