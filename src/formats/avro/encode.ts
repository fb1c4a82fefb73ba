// Encodes a batch as blocks of a data file.
import { BergyError } from '../../spec/errors';
import { decimalByteLength, unscaledToBytes } from '../../spec/single-value';
import { uuidToBytes } from '../../spec/text';
import type { NestedField, Type } from '../../spec/types';
import type { Value } from '../../spec/values';
import { valueAt, type Batch } from '../columns/batch';
import type { EncodedBlock } from '../format';
import { loadCompressor, type DataCodec } from './codecs';
import { BLOCK_SIZE } from './container';
import { WriteTap } from './taps';

export interface AvroOptions {
  readonly codec: DataCodec;
  readonly level?: number;
  readonly sync: Uint8Array;
}

type Write = (tap: WriteTap, value: never) => void;
type Items = readonly never[];

function repeated(item: Write): Write {
  return (tap, items: Items) => {
    if (items.length > 0) tap.zigzag(items.length);
    for (const each of items) item(tap, each);
    tap.byte(0);
  };
}

function record(fields: readonly Write[]): Write {
  return (tap, values: Items) => fields.forEach((write, i) => write(tap, values[i]));
}

const writeBytes: Write = (tap, value: Uint8Array) => tap.writeBytes(value);

function present(type: Type): Write {
  switch (type.kind) {
    case 'unknown':
      return () => {};
    case 'boolean':
      return (tap, value: boolean) => tap.writeBoolean(value);
    case 'int':
    case 'date':
      return (tap, value: number) => tap.zigzag(value);
    case 'long':
    case 'time':
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns':
      return (tap, value: bigint) => tap.zigzagBig(value);
    case 'float':
      return (tap, value: number) => tap.float(value);
    case 'double':
      return (tap, value: number) => tap.double(value);
    case 'decimal': {
      const size = decimalByteLength(type.precision);
      return (tap, value: bigint) => tap.put(unscaledToBytes(value, size));
    }
    case 'string':
      return (tap, value: string) => tap.writeString(value);
    case 'uuid':
      return (tap, value: string) => tap.put(uuidToBytes(value));
    case 'fixed':
      return (tap, value: Uint8Array) => {
        if (value.length === type.length) return tap.put(value);
        throw new BergyError(
          'EXECUTION',
          `A value of ${value.length} bytes does not fit the type fixed[${type.length}].`,
        );
      };
    case 'binary':
    case 'geometry':
    case 'geography':
      return writeBytes;
    case 'variant':
      return record([writeBytes, writeBytes]);
    case 'struct':
      return record(type.fields.map((field) => writerOf(field.type, field.required)));
    case 'list':
      return repeated(writerOf(type.element, type.elementRequired));
    case 'map':
      return repeated(record([present(type.key), writerOf(type.value, type.valueRequired)]));
  }
}

function writerOf(type: Type, required: boolean): Write {
  const write = present(type);
  if (required || type.kind === 'unknown') return write;
  return (tap, value: Value) => {
    tap.byte(value === null ? 0 : 2);
    if (value !== null) write(tap, value as never);
  };
}

/** As in Java, an Avro file has no metrics but its row count. */
export async function encodeAvro(
  fields: readonly NestedField[],
  batch: Batch,
  options: AvroOptions,
): Promise<EncodedBlock> {
  const compress = await loadCompressor(options.codec, options.level);
  const writers = fields.map(({ type, required }) => writerOf(type, required));
  const [blocks, block] = [new WriteTap(), new WriteTap()];
  for (let row = 0; row < batch.length;) {
    const first = row;
    for (; row < batch.length && block.length < BLOCK_SIZE; row++)
      for (let i = 0; i < writers.length; i++) writers[i](block, valueAt(batch.columns[i], row) as never);
    blocks.writeLong(row - first);
    blocks.writeBytes(compress(block.finish()));
    blocks.put(options.sync);
  }
  return { rowCount: batch.length, bytes: blocks.finish(), summaries: new Map(), columnSizes: new Map() };
}
