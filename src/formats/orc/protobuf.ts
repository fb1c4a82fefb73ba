// Reads and writes protobuf messages by a table of their fields.
import { PbfReader, PbfWriter } from 'pbf';
import { BergyError } from '../../spec/errors';
import { memoize } from '../../spec/memo';
import { ByteReader } from '../bytes/reader';
import { decodeUtf8 } from '../bytes/utf8';

interface Scalars {
  uint: number;
  sint: bigint;
  bool: boolean;
  double: number;
  string: string;
  bytes: Uint8Array;
}

type Kind = keyof Scalars | Message;
type Field = readonly [tag: number, kind: Kind, repeated?: 'repeated'];

export interface Message {
  readonly [name: string]: Field;
}

type One<K> = K extends keyof Scalars ? Scalars[K] : K extends Message ? Decoded<K> : never;

export type Decoded<M extends Message> = {
  readonly [Name in keyof M]?: M[Name][2] extends 'repeated' ? readonly One<M[Name][1]>[] : One<M[Name][1]>;
};

const [VARINT, FIXED64, BYTES] = [0, 1, 2];
const WIRE_TYPES = { uint: VARINT, sint: VARINT, bool: VARINT, double: FIXED64, string: BYTES, bytes: BYTES };
const namesByTag = memoize((message: Message) => new Map(Object.entries(message).map(([name, [tag]]) => [tag, name])));

function malformed(): BergyError {
  return new BergyError('CORRUPT', 'its metadata is not valid protobuf');
}

function readValue(pbf: PbfReader, kind: Kind): unknown {
  if (pbf.type !== (typeof kind === 'string' ? WIRE_TYPES[kind] : BYTES)) throw malformed();
  if (kind === 'uint') return pbf.readVarint();
  if (kind === 'bool') return pbf.readBoolean();
  if (kind === 'double') return pbf.readDouble();
  if (kind === 'sint') {
    // pbf would round it to a double.
    const exact = new ByteReader(pbf.buf.subarray(pbf.pos));
    const value = exact.zigzagBig();
    pbf.pos += exact.pos;
    return value;
  }
  const bytes = pbf.readBytes();
  if (pbf.pos > pbf.length) throw malformed();
  return kind === 'bytes' ? bytes : kind === 'string' ? decodeUtf8(bytes) : decodeMessage(kind, bytes);
}

export function decodeMessage<M extends Message>(message: M, bytes: Uint8Array): Decoded<M> {
  const names = namesByTag(message);
  const pbf = new PbfReader(bytes);
  const decoded: Record<string, unknown> = {};
  for (let tag; (tag = pbf.nextField());) {
    const name = names.get(tag);
    if (name === undefined) continue;
    const [, kind, repeated] = message[name];
    if (!repeated) {
      decoded[name] = readValue(pbf, kind);
      continue;
    }
    const list = (decoded[name] ??= []) as unknown[];
    if (kind === 'uint' && pbf.type === BYTES) {
      const packed = new ByteReader(readValue(pbf, 'bytes') as Uint8Array);
      while (packed.remaining > 0) list.push(packed.varint());
    } else {
      list.push(readValue(pbf, kind));
    }
  }
  if (pbf.pos !== bytes.length) throw malformed();
  return decoded as Decoded<M>;
}

function writeValue(pbf: PbfWriter, tag: number, kind: Kind, value: unknown): void {
  if (kind === 'uint') return pbf.writeVarintField(tag, value as number);
  if (kind === 'bool') return pbf.writeBooleanField(tag, value as boolean);
  if (kind === 'double') return pbf.writeDoubleField(tag, value as number);
  if (kind === 'string') return pbf.writeStringField(tag, value as string);
  if (kind === 'bytes') return pbf.writeBytesField(tag, value as Uint8Array);
  if (kind !== 'sint') return pbf.writeMessage(tag, () => writeFields(pbf, kind, value as object), null);
  pbf.writeTag(tag, VARINT);
  pbf.realloc(10);
  let rest = ((value as bigint) << 1n) ^ ((value as bigint) >> 63n);
  for (; rest >= 128n; rest >>= 7n) pbf.buf[pbf.pos++] = Number(rest & 0x7fn) | 0x80;
  pbf.buf[pbf.pos++] = Number(rest);
}

function writeFields(pbf: PbfWriter, message: Message, values: object): void {
  for (const [name, [tag, kind, repeated]] of Object.entries(message)) {
    const value = (values as Record<string, unknown>)[name];
    if (value === undefined) continue;
    if (repeated && kind === 'uint') pbf.writePackedVarint(tag, value as number[]);
    else for (const each of repeated ? (value as unknown[]) : [value]) writeValue(pbf, tag, kind, each);
  }
}

export function encodeMessage<M extends Message>(message: M, values: Decoded<M>): Uint8Array {
  const pbf = new PbfWriter();
  writeFields(pbf, message, values);
  return pbf.finish();
}
