// The values of a primitive column, without its nulls.
import { BergyError } from '../../spec/errors';
import { uuidFromBytes } from '../../spec/text';
import type { DecimalType, PrimitiveType } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { Values } from '../columns/batch';
import { decodeStrings, type ByteArrays } from '../columns/byte-arrays';
import { longsOf } from '../columns/words';
import type { Input } from './input';
import { decimalReader } from './read-decimals';
import type { IntegerRuns } from './read-integers';
import type { OrcLeaf } from './read-schema';
import { PREVIEW_VERSION } from './read-tail';
import { setTicks, timestampReader } from './read-timestamps';
import type { ColumnStreams } from './streams';
import type { StripeLayout } from './stripe-plan';

export type ValueReader = (count: number) => Values;

/** Reads that many lengths, and gives where each item starts and the last ends. */
export function readOffsets(lengthRuns: IntegerRuns, count: number): Int32Array {
  const lengths = lengthRuns.readInts(count);
  const offsets = new Int32Array(count + 1);
  for (let i = 0, end = 0; i < count; i++) {
    offsets[i + 1] = end = (end + lengths[i]) | 0;
    if ((end | lengths[i]) < 0) throw new BergyError('CORRUPT', 'a value has an impossible length');
  }
  return offsets;
}

function withoutPadding(text: string): string {
  let end = text.length;
  while (end > 0 && text[end - 1] === ' ') end--;
  return text.slice(0, end);
}

function fromBytes(arrays: ByteArrays, leaf: OrcLeaf, type: PrimitiveType): Value[] {
  const isUuid = type.kind === 'uuid' || (type.kind === 'string' && leaf.type.kind === 'uuid');
  if (type.kind === 'string' && !isUuid) {
    return leaf.storage === 'char' ? decodeStrings(arrays).map(withoutPadding) : decodeStrings(arrays);
  }
  const { offsets, data } = arrays;
  const length = isUuid ? 16 : type.kind === 'fixed' ? type.length : undefined;
  return Array.from({ length: offsets.length - 1 }, (_, i) => {
    const bytes = data.subarray(offsets[i], offsets[i + 1]);
    if (bytes.length !== (length ?? bytes.length)) {
      throw new BergyError('CORRUPT', `a value of column ${leaf.name} does not have ${length} bytes`);
    }
    return isUuid ? uuidFromBytes(bytes) : new Uint8Array(bytes);
  });
}

function byteArrayReader(streams: ColumnStreams, leaf: OrcLeaf, type: PrimitiveType): ValueReader {
  const read = (data: Input, lengths: IntegerRuns, count: number): Value[] => {
    const offsets = readOffsets(lengths, count);
    return fromBytes({ offsets, data: data.take(offsets[count]) }, leaf, type);
  };
  if (!streams.hasDictionary) {
    const data = streams.raw('DATA');
    const lengths = streams.integers('LENGTH', false);
    return (count) => read(data, lengths, count);
  }
  const lengths = streams.integersOf(streams.whole('LENGTH'), false);
  const dictionary = read(streams.whole('DICTIONARY_DATA'), lengths, streams.layout.dictionarySize);
  const indexRuns = streams.integers('DATA', false);
  return (count) => {
    const indexes = indexRuns.readInts(count);
    const values = new Array<Value>(count);
    for (let i = 0; i < count; i++) {
      if (indexes[i] >>> 0 >= dictionary.length) throw new BergyError('CORRUPT', 'a value is not in its dictionary');
      values[i] = dictionary[indexes[i]];
    }
    return values;
  };
}

function integerReader(streams: ColumnStreams, { storage }: OrcLeaf, { kind }: PrimitiveType): ValueReader {
  if (storage === 'tinyint') {
    const bytes = streams.bytes('DATA');
    return (count) => {
      const signed = new Int8Array(bytes.read(count).buffer);
      return kind === 'int' ? new Int32Array(signed) : BigInt64Array.from(signed, BigInt);
    };
  }
  const runs = streams.integers('DATA', true);
  if (kind === 'int' || kind === 'date') return (count) => runs.readInts(count);
  if (storage !== 'date') return (count) => longsOf(runs.readWords(count));
  return (count) => {
    const days = runs.readInts(count);
    const words = new Int32Array(2 * count);
    for (let i = 0; i < count; i++) setTicks(words, i, days[i] * 86_400, kind.endsWith('_ns') ? 1e9 : 1e6, 0);
    return longsOf(words);
  };
}

function floatReader(streams: ColumnStreams, { storage }: OrcLeaf, { kind }: PrimitiveType): ValueReader {
  const data = streams.raw('DATA');
  const copy = (size: number): ArrayBuffer => new Uint8Array(data.take(size)).buffer;
  if (storage === 'double') return (count) => new Float64Array(copy(8 * count));
  if (kind === 'float') return (count) => new Float32Array(copy(4 * count));
  return (count) => new Float64Array(new Float32Array(copy(4 * count)));
}

function booleanReader(streams: ColumnStreams): ValueReader {
  const bits = streams.bits('DATA');
  return (count) => {
    const clear = bits.readClear(count);
    const values = new Array<boolean>(count);
    for (let i = 0; i < count; i++) values[i] = clear[i] === 0;
    return values;
  };
}

/** The leaf can be read as the type. */
export function leafReader(
  streams: ColumnStreams,
  leaf: OrcLeaf,
  type: PrimitiveType,
  layout: StripeLayout,
): ValueReader {
  const { storage } = leaf;
  if (['string', 'varchar', 'char', 'binary', 'geometry', 'geography'].includes(storage)) {
    return byteArrayReader(streams, leaf, type);
  }
  if (streams.hasDictionary) throw new BergyError('CORRUPT', `column ${leaf.name} cannot have a dictionary`);
  switch (storage) {
    case 'boolean':
      return booleanReader(streams);
    case 'float':
    case 'double':
      return floatReader(streams, leaf, type);
    case 'timestamp':
    case 'timestamp_instant':
      return timestampReader(streams, storage === 'timestamp_instant', type, layout);
    case 'decimal': {
      if (layout.version !== PREVIEW_VERSION || !(leaf.precision! <= 18))
        return decimalReader(streams, type as DecimalType);
      const runs = streams.integers('DATA', true, 2);
      return (count) => longsOf(runs.readWords(count));
    }
    default:
      return integerReader(streams, leaf, type);
  }
}
