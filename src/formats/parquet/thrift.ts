// Thrift's compact protocol, as far as Parquet's footer uses it.
import { BergyError } from '../../spec/errors';
import { ByteReader } from '../bytes/reader';
import { encodeUtf8 } from '../bytes/utf8';
import { ByteWriter } from '../bytes/writer';

const [TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET, MAP, STRUCT, UUID] = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
];
const MAX_DEPTH = 32;

/** A struct as read: its values by field number. Every integer is a number, and every string is bytes. */
export type ThriftStruct = Readonly<Record<number, unknown>>;

function readItems(reader: ByteReader, count: number, types: readonly number[], depth: number): unknown[] {
  const items: unknown[] = [];
  // Each item takes at least a byte, so a false count soon runs out of input.
  for (let i = 0; i < count; i++) {
    for (const type of types) items.push(type <= FALSE ? reader.byte() === TRUE : readValue(reader, type, depth));
  }
  return items;
}

function readValue(reader: ByteReader, type: number, depth: number): unknown {
  if (depth > MAX_DEPTH) throw new BergyError('CORRUPT', 'its metadata nests too deeply');
  switch (type) {
    case TRUE:
    case FALSE:
      return type === TRUE;
    case BYTE:
      return reader.byte();
    case I16:
    case I32:
    case I64:
      return reader.zigzag();
    case DOUBLE:
      return reader.double();
    case BINARY:
      return reader.take(reader.varint());
    case UUID:
      return reader.take(16);
    case LIST:
    case SET: {
      const header = reader.byte();
      return readItems(reader, header >> 4 === 15 ? reader.varint() : header >> 4, [header & 15], depth + 1);
    }
    case MAP: {
      const count = reader.varint();
      const types = count > 0 ? reader.byte() : 0;
      return readItems(reader, count, [types >> 4, types & 15], depth + 1);
    }
    case STRUCT: {
      const struct: Record<number, unknown> = {};
      for (let id = 0, header = reader.byte(); header !== 0; header = reader.byte()) {
        id = header >> 4 === 0 ? reader.zigzag() : id + (header >> 4);
        struct[id] = readValue(reader, header & 15, depth + 1);
      }
      return struct;
    }
    default:
      throw new BergyError('CORRUPT', 'its metadata is not Thrift');
  }
}

export function readThriftFrom(reader: ByteReader): ThriftStruct {
  return readValue(reader, STRUCT, 0) as ThriftStruct;
}

export function readThrift(bytes: Uint8Array): ThriftStruct {
  return readThriftFrom(new ByteReader(bytes));
}

/** A value to write. */
export interface Thrift {
  readonly type: number;
  write(writer: ByteWriter): void;
}

export function bool(value: boolean): Thrift {
  return { type: value ? TRUE : FALSE, write: () => {} };
}

export function i8(value: number): Thrift {
  return { type: BYTE, write: (writer) => writer.byte(value) };
}

export function i32(value: number): Thrift {
  return { type: I32, write: (writer) => writer.zigzag(value) };
}

export function i64(value: number): Thrift {
  return { type: I64, write: (writer) => writer.zigzag(value) };
}

export function binary(value: Uint8Array | string): Thrift {
  const bytes = typeof value === 'string' ? encodeUtf8(value) : value;
  return {
    type: BINARY,
    write(writer) {
      writer.varint(bytes.length);
      writer.put(bytes);
    },
  };
}

/** Even an empty list declares a type: that of `like`. */
export function list(items: readonly Thrift[], like: Thrift = items[0] ?? struct({})): Thrift {
  return {
    type: LIST,
    write(writer) {
      writer.byte((Math.min(items.length, 15) << 4) | like.type);
      if (items.length >= 15) writer.varint(items.length);
      for (const item of items) item.write(writer);
    },
  };
}

/** Takes values by field number, and leaves out those that are undefined. */
export function struct(fields: Readonly<Record<number, Thrift | undefined>>): Thrift {
  return {
    type: STRUCT,
    write(writer) {
      let last = 0;
      for (const [key, value] of Object.entries(fields)) {
        if (!value) continue;
        const id = Number(key);
        writer.byte(id - last <= 15 ? ((id - last) << 4) | value.type : value.type);
        if (id - last > 15) writer.zigzag(id);
        value.write(writer);
        last = id;
      }
      writer.byte(0);
    },
  };
}

export function optional<T>(make: (value: T) => Thrift, value: T | undefined): Thrift | undefined {
  return value === undefined ? undefined : make(value);
}

export function writeThrift(value: Thrift): Uint8Array {
  const writer = new ByteWriter();
  value.write(writer);
  return writer.finish();
}
