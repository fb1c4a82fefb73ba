// A writer's schema as stored fields, which say how to read or skip each value.
import { BergyError } from '../../spec/errors';
import { checkDepth } from '../../spec/limits';
import type { PrimitiveType } from '../../spec/types';
import type { Annotation, PhysicalType, Storage, TimeUnit } from '../parquet/model';
import { leafType } from '../parquet/read-schema';
import type { Named, StoredGroup, StoredLeaf } from '../stored';
import { isUnion, type AvroField, type AvroObjectSchema, type AvroSchema } from './schema';

/** Named types let a short schema stand for a huge tree. */
const MAX_FIELDS = 200_000;

interface Wrapped {
  /** In a union of one type and perhaps null, the index of each. -1 stands for a branch that it lacks. */
  readonly union?: { readonly absent: number; readonly present: number };
}

export interface AvroLeaf extends StoredLeaf, Wrapped {
  readonly avro:
    'null' | 'boolean' | 'int' | 'long' | 'float' | 'double' | 'bytes' | 'string' | 'fixed' | 'enum' | 'union';
  /** The Parquet storage that has the same values, so that the two formats share their conversions. */
  readonly storage?: Storage;
  readonly symbols?: readonly string[];
  /** Of a union of several types, which Iceberg lacks. It can only be skipped. */
  readonly branches?: readonly AvroNode[];
}

export interface AvroGroup extends StoredGroup<AvroLeaf>, Wrapped {
  readonly column: number;
  readonly children: readonly AvroNode[];
}

export type AvroNode = AvroLeaf | AvroGroup;

const PHYSICAL = new Map<string, PhysicalType>([
  ['boolean', 'BOOLEAN'],
  ['int', 'INT32'],
  ['long', 'INT64'],
  ['float', 'FLOAT'],
  ['double', 'DOUBLE'],
  ['bytes', 'BYTE_ARRAY'],
  ['string', 'BYTE_ARRAY'],
  ['enum', 'BYTE_ARRAY'],
  ['fixed', 'FIXED_LEN_BYTE_ARRAY'],
]);
const UNITS: Readonly<Record<string, TimeUnit>> = { millis: 3, micros: 6, nanos: 9 };

function annotationOf(schema: AvroObjectSchema): Annotation | undefined {
  const { type, logicalType = '', precision, scale = 0 } = schema;
  if (type === 'string' || type === 'enum') return { kind: 'string' };
  if (type === 'fixed' && logicalType === 'uuid') return { kind: 'uuid' };
  if (type === 'fixed' || type === 'bytes') {
    const isDecimal = logicalType === 'decimal' && Number.isInteger(precision) && Number.isInteger(scale);
    return isDecimal ? { kind: 'decimal', precision: precision as number, scale: scale as number } : undefined;
  }
  if (type !== 'int' && type !== 'long') return undefined;
  if (logicalType === 'date') return { kind: 'date' };
  const [, local, kind, unit] = /^(local-)?(time|timestamp)-(millis|micros|nanos)$/.exec(logicalType) ?? [];
  const utc = !local && String(schema['adjust-to-utc']) === 'true';
  return kind ? { kind: kind as 'time' | 'timestamp', unit: UNITS[unit], utc } : undefined;
}

function idOf(value: unknown): number | undefined {
  return Number.isInteger(value) ? (value as number) : undefined;
}

function invalid(problem: string): BergyError {
  return new BergyError('CORRUPT', `its schema ${problem}`);
}

export function avroFields(root: AvroSchema): readonly AvroNode[] {
  const defined = new Map<string, AvroObjectSchema>();
  const open = new Set<AvroObjectSchema>();
  let columns = 0;

  function resolve(schema: string | AvroObjectSchema): AvroObjectSchema {
    const definition = typeof schema === 'string' ? { type: schema } : schema;
    const { type, name, namespace } = definition;
    if (!PHYSICAL.has(type) && !['null', 'record', 'array', 'map'].includes(type)) {
      const known = defined.get(type) ?? defined.get(type.slice(type.lastIndexOf('.') + 1));
      if (!known) throw invalid(`uses the type ${type} before defining it`);
      return known;
    }
    if (name && ['record', 'enum', 'fixed'].includes(type)) {
      defined.set(namespace && !name.includes('.') ? `${namespace}.${name}` : name, definition);
      defined.set(name.slice(name.lastIndexOf('.') + 1), definition);
    }
    return definition;
  }

  function field(each: AvroField, depth: number): AvroNode {
    const name = String(each['iceberg-field-name'] ?? each.name);
    return node(each.type, { name, id: idOf(each['field-id']), optional: false }, depth);
  }

  function union(branches: readonly AvroSchema[], named: Named, depth: number): AvroNode {
    if (branches.length === 0 || branches.some(isUnion)) throw invalid('has an invalid union');
    const nodes = branches.map((branch) => node(branch, named, depth));
    const absent = nodes.findIndex((each) => each.kind === 'leaf' && each.avro === 'null');
    const optional = absent >= 0;
    if (nodes.length !== (optional ? 2 : 1))
      return { ...named, optional, kind: 'leaf', column: columns++, avro: 'union', branches: nodes };
    const present = absent === 0 ? 1 : 0;
    return { ...nodes[present], optional, union: { absent, present } };
  }

  /** `depth` counts the types around it, and the file's own record. */
  function node(given: AvroSchema, named: Named, depth: number): AvroNode {
    if (isUnion(given)) return union(given, named, depth);
    const schema = resolve(given);
    if (open.has(schema) || columns > MAX_FIELDS)
      throw new BergyError('UNSUPPORTED', 'The Avro schema is recursive, or has too many fields.');
    const common = { ...named, column: columns++ };
    if (['record', 'map', 'array'].includes(schema.type))
      checkDepth(schema.logicalType === 'variant' ? depth - 1 : depth, 'A type');
    // A map may be an array of records, which is one level and not two.
    const inner = schema.logicalType === 'map' && (schema.items as AvroObjectSchema)?.fields ? depth : depth + 1;
    const part = (type: AvroSchema, name: string): AvroNode =>
      node(type, { name, id: idOf(schema[`${name}-id`]), optional: false }, inner);
    switch (schema.type) {
      case 'record': {
        open.add(schema);
        const children = schema.fields!.map((each) => field(each, depth + 1));
        open.delete(schema);
        return { ...common, kind: 'struct', children, variant: schema.logicalType === 'variant' };
      }
      case 'map':
        return { ...common, kind: 'map', children: [part('string', 'key'), part(schema.values!, 'value')] };
      case 'array': {
        const element = part(schema.items!, 'element');
        const isMap = schema.logicalType === 'map' && element.kind === 'struct' && !element.union;
        if (isMap && element.children.length === 2) return { ...common, kind: 'map', children: element.children };
        return { ...common, kind: 'list', children: [element] };
      }
      case 'null':
        return { ...common, optional: true, kind: 'leaf', avro: 'null' };
    }
    const avro = schema.type as AvroLeaf['avro'];
    const length = avro === 'fixed' ? schema.size : undefined;
    if (avro === 'fixed' && !(Number.isInteger(length) && length! >= 0)) throw invalid('has a fixed type of no size');
    const storage = { physical: PHYSICAL.get(avro)!, length, annotation: annotationOf(schema) };
    return {
      ...common,
      kind: 'leaf',
      avro,
      storage,
      symbols: avro === 'enum' ? schema.symbols!.map(String) : undefined,
    };
  }

  const top = node(root, { name: '', optional: false }, 0);
  if (top.kind !== 'struct' || top.union) throw new BergyError('UNSUPPORTED', 'The Avro file holds no records.');
  return top.children;
}

export function avroLeafType({ storage }: AvroLeaf): PrimitiveType {
  return storage ? leafType(storage) : { kind: 'unknown' };
}
