// Compiles a schema into a codec for its values. avsc uses `new Function`, so keep this off the main thread.
import avsc from 'avsc/etc/browser/avsc-types.js';
import { BergyError } from '../../spec/errors';
import { isUnion, type AvroField, type AvroObjectSchema, type AvroRecord, type AvroSchema } from './schema';
import type { ReadTap, WriteTap } from './taps';

/** The methods by which avsc's types call each other. */
export interface DatumCodec {
  _read(tap: ReadTap): unknown;
  _skip(tap: ReadTap): void;
  _write(tap: WriteTap, value: unknown): void;
}

/** What to leave undecoded. */
export interface Selection {
  /** Fields with these ids, at any depth, read as null. */
  readonly skipFieldIds?: readonly number[];
}

function builtIn(schema: unknown): DatumCodec {
  return avsc.Type.forSchema(schema) as DatumCodec;
}

function custom(codec: DatumCodec): DatumCodec {
  return Object.assign(Object.create(avsc.Type.prototype) as object, codec);
}

const LONG = custom({
  _read: (tap) => tap.zigzagBig(),
  _skip: (tap) => tap.skipLong(),
  _write: (tap, value) => tap.zigzagBig(BigInt(value as bigint | number)),
});

const BYTES = custom({
  _read: (tap) => tap.readBytes(),
  _skip: (tap) => tap.skipString(),
  _write: (tap, value) => tap.writeBytes(value as Uint8Array),
});

const PRIMITIVES = new Map<string, DatumCodec>([
  ...['null', 'boolean', 'int', 'float', 'double', 'string'].map((name) => [name, builtIn(name)] as const),
  ['long', LONG],
  ['bytes', BYTES],
]);

function fixed(size: number): DatumCodec {
  return custom({
    _read: (tap) => tap.readFixed(size),
    _skip: (tap) => void tap.advance(size),
    _write(tap, value) {
      if ((value as Uint8Array).length !== size) throw new Error(`An Avro fixed value must have ${size} bytes.`);
      tap.put(value as Uint8Array);
    },
  });
}

/** Reads any union, and writes the only kind that Iceberg has: null or one other type. */
function union(branches: readonly DatumCodec[]): DatumCodec {
  const absent = branches.indexOf(PRIMITIVES.get('null')!);
  const present = absent === 0 ? 1 : 0;
  const branchAt = (tap: ReadTap): DatumCodec => {
    const branch = branches[tap.zigzag()] as DatumCodec | undefined;
    if (!branch) throw new BergyError('CORRUPT', 'a union has no such branch');
    return branch;
  };
  return custom({
    _read: (tap) => branchAt(tap)._read(tap),
    _skip: (tap) => branchAt(tap)._skip(tap),
    _write(tap, value) {
      const isNull = (value === null || value === undefined) && absent >= 0;
      tap.zigzag(isNull ? absent : present);
      if (!isNull) branches[present]._write(tap, value);
    },
  });
}

function skipped(codec: DatumCodec): DatumCodec {
  return custom({
    _read: (tap) => (codec._skip(tap), null),
    _skip: (tap) => codec._skip(tap),
    _write: (tap, value) => codec._write(tap, value),
  });
}

function record(names: readonly string[], types: readonly DatumCodec[]): DatumCodec {
  const compile = (spelled: readonly string[]): DatumCodec =>
    builtIn({ type: 'record', fields: spelled.map((name, i) => ({ name, type: types[i] })) });
  if (names.every((name) => /^[A-Za-z_]\w*$/.test(name) && !(name in Object.prototype))) return compile(names);
  // Java allows any letter in a name. avsc pastes names into code, so it gets stand-ins.
  const standIns = names.map((_, i) => `f${i}`);
  const codec = compile(standIns);
  const rename = (value: unknown, from: readonly string[], to: readonly string[]): AvroRecord =>
    Object.fromEntries(to.map((name, i) => [name, (value as AvroRecord)[from[i]]]));
  return custom({
    _read: (tap) => rename(codec._read(tap), standIns, names),
    _skip: (tap) => codec._skip(tap),
    _write: (tap, value) => codec._write(tap, rename(value, names, standIns)),
  });
}

function compileSchema(root: AvroSchema, selection: Selection): DatumCodec {
  const named = new Map<string, DatumCodec>();
  const shortName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

  function field(each: AvroField): DatumCodec {
    const codec = compile(each.type);
    return selection.skipFieldIds?.includes(each['field-id'] as number) ? skipped(codec) : codec;
  }

  function define(schema: AvroObjectSchema): DatumCodec {
    switch (schema.type) {
      case 'record':
        return record(
          schema.fields!.map((each) => each.name),
          schema.fields!.map(field),
        );
      case 'array':
        return builtIn({ type: 'array', items: compile(schema.items!) });
      case 'map':
        return builtIn({ type: 'map', values: compile(schema.values!) });
      case 'enum':
        return builtIn({ type: 'enum', symbols: schema.symbols });
      case 'fixed':
        return fixed(schema.size!);
      default:
        return compile(schema.type);
    }
  }

  function compile(schema: AvroSchema): DatumCodec {
    if (isUnion(schema)) return union(schema.map(compile));
    if (typeof schema === 'string') {
      const known = PRIMITIVES.get(schema) ?? named.get(shortName(schema));
      if (!known) throw new BergyError('CORRUPT', `its schema uses the type ${schema} before defining it`);
      return known;
    }
    const codec = define(schema);
    if (schema.name) named.set(shortName(schema.name), codec);
    return codec;
  }

  return compile(root);
}

const CACHE_SIZE = 64;
const cache = new Map<string, DatumCodec>();

/** A table's manifests share a few schemas, so each is compiled once. */
export function datumCodec(schemaText: string, selection: Selection = {}): DatumCodec {
  const key = `${selection.skipFieldIds?.join()} ${schemaText}`;
  let codec = cache.get(key);
  if (!codec) {
    codec = compileSchema(JSON.parse(schemaText) as AvroSchema, selection);
    if (cache.size >= CACHE_SIZE) cache.clear();
    cache.set(key, codec);
  }
  return codec;
}
