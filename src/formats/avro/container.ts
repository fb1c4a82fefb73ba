// Avro's object container file: a header, then compressed blocks of records between sync markers.
import { BergyError } from '../../spec/errors';
import { compareBytes } from '../../spec/values';
import { damaged } from '../bytes/damage';
import { compress, decompressor, type WritableCodec } from './codecs';
import { datumCodec, type Selection } from './datum';
import type { AvroRecord, AvroSchema } from './schema';
import { ReadTap, WriteTap } from './taps';

const MAGIC = Uint8Array.of(0x4f, 0x62, 0x6a, 1);
export const SYNC_SIZE = 16;
export const BLOCK_SIZE = 64_000;

export interface AvroHeader {
  /** The writer's schema, with every attribute that it has. */
  readonly schema: AvroSchema;
  /** Every key of the header, `avro.schema` and `avro.codec` included. */
  readonly metadata: ReadonlyMap<string, string>;
}

export interface AvroFile extends AvroHeader {
  readonly records: AvroRecord[];
}

export interface ReadOptions extends Selection {
  /** Names the file in errors. */
  readonly location?: string;
}

export interface WriteOptions {
  readonly metadata?: Iterable<readonly [string, string]>;
  /** `deflate` unless given. */
  readonly codec?: WritableCodec;
  /** The 16 bytes between blocks. Random unless given. */
  readonly sync?: Uint8Array;
}

export function readHeader(tap: ReadTap): AvroHeader {
  if (tap.remaining < MAGIC.length || compareBytes(tap.take(MAGIC.length), MAGIC) !== 0) {
    throw new BergyError('CORRUPT', 'it does not start as an Avro file does');
  }
  const metadata = new Map<string, string>();
  for (let count = tap.readLong(); count !== 0; count = tap.readLong()) {
    if (count < 0) tap.skipLong();
    for (let left = Math.abs(count); left > 0; left--) metadata.set(tap.readString(), tap.readString());
  }
  const schemaText = metadata.get('avro.schema');
  if (schemaText === undefined) throw new BergyError('CORRUPT', 'its header has no schema');
  return { schema: JSON.parse(schemaText) as AvroSchema, metadata };
}

/** The blocks after a header, unpacked. */
export function* blocksOf(
  tap: ReadTap,
  decompress: (stored: Uint8Array) => Uint8Array,
): Generator<{ count: number; plain: Uint8Array }> {
  const sync = tap.take(SYNC_SIZE);
  while (tap.remaining > 0) {
    const count = tap.zigzag();
    const stored = tap.take(tap.zigzag());
    if (compareBytes(tap.take(SYNC_SIZE), sync) !== 0) throw new BergyError('CORRUPT', 'a sync marker is wrong');
    const plain = decompress(stored);
    if (count < 0 || count > plain.length) throw new BergyError('CORRUPT', 'a block has an impossible count');
    yield { count, plain };
  }
}

function readBlocks(tap: ReadTap, { metadata }: AvroHeader, selection: Selection): AvroRecord[] {
  const codec = datumCodec(metadata.get('avro.schema')!, selection);
  const records: AvroRecord[] = [];
  for (const { count, plain } of blocksOf(tap, decompressor(metadata.get('avro.codec') ?? 'null'))) {
    const block = new ReadTap(plain);
    for (let i = 0; i < count; i++) records.push(codec._read(block) as AvroRecord);
    if (block.remaining !== 0) throw new BergyError('CORRUPT', 'a block does not end with its last record');
  }
  return records;
}

export function readAvroHeader(bytes: Uint8Array, location?: string): AvroHeader {
  try {
    return readHeader(new ReadTap(bytes));
  } catch (error) {
    throw damaged('Avro file', error, location);
  }
}

export function readAvro(bytes: Uint8Array, options: ReadOptions = {}): AvroFile {
  try {
    const tap = new ReadTap(bytes);
    const header = readHeader(tap);
    return { ...header, records: readBlocks(tap, header, options) };
  } catch (error) {
    throw damaged('Avro file', error, options.location);
  }
}

export function writeHeader(
  schemaText: string,
  codec: string,
  more: Iterable<readonly [string, string]>,
  sync: Uint8Array,
): Uint8Array {
  const metadata = new Map([['avro.schema', schemaText], ['avro.codec', codec], ...more]);
  const header = new WriteTap();
  header.put(MAGIC);
  header.writeLong(metadata.size);
  for (const text of [...metadata].flat()) header.writeString(text);
  header.writeLong(0);
  header.put(sync);
  return header.finish();
}

/** Records as one block holds them, before or after compression. */
export interface AvroBlock {
  readonly count: number;
  readonly bytes: Uint8Array;
}

/** Takes no more records than the next block needs. The blocks are not compressed. */
export function* encodeBlocks(schema: AvroSchema, records: Iterable<AvroRecord>): Generator<AvroBlock> {
  const datum = datumCodec(JSON.stringify(schema));
  const block = new WriteTap();
  let count = 0;
  for (const record of records) {
    datum._write(block, record);
    count++;
    if (block.length < BLOCK_SIZE) continue;
    yield { count, bytes: block.finish() };
    count = 0;
  }
  if (count > 0) yield { count, bytes: block.finish() };
}

/** A file of blocks that `options.codec` has compressed. */
export function assembleAvro(schema: AvroSchema, blocks: readonly AvroBlock[], options: WriteOptions): Uint8Array {
  const { codec = 'deflate', sync = crypto.getRandomValues(new Uint8Array(SYNC_SIZE)) } = options;
  const file = new WriteTap();
  file.put(writeHeader(JSON.stringify(schema), codec, options.metadata ?? [], sync));
  for (const { count, bytes } of blocks) {
    file.writeLong(count);
    file.writeBytes(bytes);
    file.put(sync);
  }
  return file.finish();
}

export function writeAvro(schema: AvroSchema, records: Iterable<AvroRecord>, options: WriteOptions = {}): Uint8Array {
  const blocks = Array.from(encodeBlocks(schema, records), ({ count, bytes }) => ({
    count,
    bytes: compress(options.codec ?? 'deflate', bytes),
  }));
  return assembleAvro(schema, blocks, options);
}
