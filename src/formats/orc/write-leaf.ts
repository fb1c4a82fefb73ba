// The streams of a primitive column, from its values without the nulls.
import { concatBytes } from '../../spec/bytes';
import { sumOf } from '../../spec/collections';
import { floorDiv, uuidToBytes } from '../../spec/text';
import { type DecimalType, isNanos, isTimestamp, type PrimitiveType } from '../../spec/types';
import { compareStrings } from '../../spec/values';
import { encodeUtf8Into } from '../bytes/utf8';
import type { Values } from '../columns/batch';
import type { Encoding, StreamKind } from './messages';
import { bitStream, indexedStream, type PlainStream } from './output';
import { ORC_EPOCH } from './read-timestamps';
import { writeLongs, writeNumbers } from './write-runs';

/** As in ORC's own writers, a dictionary is dropped if over this share of the values differ, first judged early. */
const MAX_DISTINCT = 0.8;
const FIRST_JUDGED = 10_000;

export interface LeafStreams {
  readonly encoding: Encoding;
  readonly dictionarySize?: number;
  /** In the order of their positions in the row index. */
  readonly streams: readonly PlainStream[];
  /** Of strings and binary: the bytes of each value. */
  readonly lengths?: Float64Array;
}

/** Where each row group's values end. */
type Ends = readonly number[];

export function numberStream(kind: StreamKind, values: Float64Array, ends: Ends, signed: boolean): PlainStream {
  return indexedStream(kind, ends, 'runs', (out, start, end) => writeNumbers(out, values.subarray(start, end), signed));
}

function longStream(kind: StreamKind, values: BigInt64Array, ends: Ends, signed: boolean): PlainStream {
  return indexedStream(kind, ends, 'runs', (out, start, end) => writeLongs(out, values.subarray(start, end), signed));
}

function rawStream(bytes: Uint8Array, ends: Ends, sizeOf: (i: number) => number): PlainStream {
  let offset = 0;
  const starts = ends.map((end, group) => {
    const start = offset;
    for (let i = ends[group - 1] ?? 0; i < end; i++) offset += sizeOf(i);
    return [start];
  });
  return { kind: 'DATA', bytes, starts };
}

function direct(data: Uint8Array, lengths: Float64Array, ends: Ends): LeafStreams {
  const streams = [rawStream(data, ends, (i) => lengths[i]), numberStream('LENGTH', lengths, ends, false)];
  return { encoding: 'DIRECT_V2', streams, lengths };
}

function joinStrings(strings: readonly string[]): { data: Uint8Array; lengths: Float64Array } {
  const data = new Uint8Array(3 * sumOf(strings, (text) => text.length));
  const lengths = new Float64Array(strings.length);
  let at = 0;
  for (let i = 0; i < strings.length; i++) at += lengths[i] = encodeUtf8Into(strings[i], data, at) - at;
  return { data: data.subarray(0, at), lengths };
}

function dictionaryOf(strings: readonly string[]): string[] | undefined {
  const distinct = new Set<string>();
  for (let i = 0; i < strings.length; i++) {
    if (i === FIRST_JUDGED && distinct.size > MAX_DISTINCT * i) return undefined;
    distinct.add(strings[i]);
  }
  return distinct.size < MAX_DISTINCT * strings.length ? [...distinct].sort(compareStrings) : undefined;
}

function stringStreams(strings: readonly string[], ends: Ends): LeafStreams {
  const dictionary = dictionaryOf(strings);
  const { data, lengths } = joinStrings(dictionary ?? strings);
  if (!dictionary) return direct(data, lengths, ends);
  const places = new Map(dictionary.map((text, i) => [text, i]));
  const indexes = new Float64Array(strings.length).map((_, i) => places.get(strings[i])!);
  return {
    encoding: 'DICTIONARY_V2',
    dictionarySize: dictionary.length,
    streams: [
      numberStream('DATA', indexes, ends, false),
      { kind: 'DICTIONARY_DATA', bytes: data, starts: [] },
      { ...numberStream('LENGTH', lengths, [lengths.length], false), starts: [] },
    ],
    lengths: indexes.map((index) => lengths[index]),
  };
}

/** The last three bits say how many decimal zeros were dropped, less one. */
function codeNanos(nanos: number): number {
  if (nanos === 0 || nanos % 100 !== 0) return 8 * nanos;
  let zeros = 1;
  let rest = nanos / 100;
  for (; rest % 10 === 0; rest /= 10) zeros++;
  return 8 * rest + zeros;
}

function timestampStreams(ticks: ArrayLike<bigint>, type: PrimitiveType, ends: Ends): PlainStream[] {
  const [perSecond, nanosPerTick] = isNanos(type) ? [1_000_000_000n, 1] : [1_000_000n, 1000];
  const seconds = new Float64Array(ticks.length);
  const coded = new BigInt64Array(ticks.length);
  for (let i = 0; i < ticks.length; i++) {
    const whole = floorDiv(ticks[i], perSecond);
    let second = Number(whole);
    let nanos = Number(ticks[i] - whole * perSecond) * nanosPerTick;
    // Readers take one off a negative second that has milliseconds, so the last second of 1969 has no plain spelling.
    // Its last millisecond has one that every reader takes. The rest has one that Iceberg's Java reader takes.
    if (second !== -1 || nanos <= 999_999) second += Number(second < 0 && nanos > 999_999);
    else if (nanos > 999_000_000) [second, nanos] = [0, nanos - 1e9];
    else [second, nanos] = [-2, nanos + 1e9];
    seconds[i] = second - ORC_EPOCH;
    coded[i] = BigInt(codeNanos(nanos));
  }
  return [numberStream('DATA', seconds, ends, true), longStream('SECONDARY', coded, ends, false)];
}

function decimalStreams(values: ArrayLike<bigint>, { scale }: DecimalType, ends: Ends): PlainStream[] {
  const digits = indexedStream('DATA', ends, 'raw', (out, start, end) => {
    for (let i = start; i < end; i++) out.zigzagBig(values[i]);
  });
  return [digits, numberStream('SECONDARY', new Float64Array(values.length).fill(scale), ends, true)];
}

export function leafStreams(values: Values, type: PrimitiveType, ends: Ends): LeafStreams {
  const runs = (...streams: PlainStream[]): LeafStreams => ({ encoding: 'DIRECT_V2', streams });
  if (isTimestamp(type)) return runs(...timestampStreams(values as BigInt64Array, type, ends));
  switch (type.kind) {
    case 'boolean':
      return { encoding: 'DIRECT', streams: [bitStream('DATA', ends, (i) => values[i] as boolean)] };
    case 'int':
    case 'date':
      return runs(numberStream('DATA', new Float64Array(values as Int32Array), ends, true));
    case 'long':
    case 'time':
      return runs(longStream('DATA', new BigInt64Array(values as BigInt64Array), ends, true));
    case 'float':
    case 'double': {
      const floats = new (type.kind === 'float' ? Float32Array : Float64Array)(values as number[]);
      return {
        encoding: 'DIRECT',
        streams: [rawStream(new Uint8Array(floats.buffer), ends, () => floats.BYTES_PER_ELEMENT)],
      };
    }
    case 'decimal':
      return runs(...decimalStreams(values as BigInt64Array, type, ends));
    case 'string':
      return stringStreams(values as string[], ends);
    default: {
      const arrays = type.kind === 'uuid' ? (values as string[]).map(uuidToBytes) : (values as Uint8Array[]);
      return direct(
        concatBytes(arrays),
        Float64Array.from(arrays, (bytes) => bytes.length),
        ends,
      );
    }
  }
}
