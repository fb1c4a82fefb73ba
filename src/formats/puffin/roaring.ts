// The portable form of a 64-bit Roaring bitmap: 32-bit bitmaps by high word, each of containers of 65,536 positions.
import { BergyError } from '../../spec/errors';
import type { ByteReader } from '../bytes/reader';
import type { ByteWriter } from '../bytes/writer';

/**
 * A set of positions as the start and the exclusive end of each run, ascending and never touching. Unlike a list of
 * positions, it is never much larger than the bytes that it came from.
 */
export type Runs = Float64Array;

const CONTAINER = 2 ** 16;
const WORD = 2 ** 32;
const COOKIE_NO_RUNS = 12346;
const COOKIE_WITH_RUNS = 12347;
/** A bitmap that has run containers leaves out their offsets if it has fewer containers than this. */
const OFFSETS_FROM = 4;
const MAX_ARRAY = 4096;
const BITSET_BYTES = CONTAINER / 8;

/** `positions` are ascending, and may repeat. */
export function runsOf(positions: Iterable<number>): Runs {
  const runs: number[] = [];
  for (const position of positions) {
    if (position <= (runs.at(-1) ?? -1)) runs[runs.length - 1] = position + 1;
    else runs.push(position, position + 1);
  }
  return new Float64Array(runs);
}

export function cardinalityOf(runs: ArrayLike<number>): number {
  let count = 0;
  for (let i = 0; i < runs.length; i += 2) count += runs[i + 1] - runs[i];
  return count;
}

function corrupt(reason: string): BergyError {
  return new BergyError('CORRUPT', reason);
}

const uint16 = (reader: ByteReader): number => reader.byte() + reader.byte() * 256;
class RunList {
  readonly bounds: number[] = [];
  count = 0;

  add(start: number, length: number): void {
    const { bounds } = this;
    const end = bounds.length > 0 ? bounds[bounds.length - 1] : -1;
    if (start < end) throw corrupt('its positions are out of order');
    if (start === end) bounds[bounds.length - 1] += length;
    else bounds.push(start, start + length);
    this.count += length;
  }
}

function readContainer(reader: ByteReader, base: number, count: number, isRuns: boolean, runs: RunList): void {
  const before = runs.count;
  if (isRuns) {
    for (let left = uint16(reader); left > 0; left--) {
      const [start, length] = [uint16(reader), uint16(reader) + 1];
      if (start + length > CONTAINER) throw corrupt('a run leaves its container');
      runs.add(base + start, length);
    }
  } else if (count <= MAX_ARRAY) {
    for (let left = count; left > 0; left--) runs.add(base + uint16(reader), 1);
  } else {
    reader.take(BITSET_BYTES).forEach((byte, at) => {
      for (let bit = 0; byte >> bit !== 0; bit++) if ((byte >> bit) & 1) runs.add(base + 8 * at + bit, 1);
    });
  }
  if (runs.count - before !== count) throw corrupt('a container does not hold as many positions as it says');
}

function readBitmap(reader: ByteReader, base: number, runs: RunList): void {
  const cookie = reader.uint32();
  const hasRuns = cookie % CONTAINER === COOKIE_WITH_RUNS;
  if (!hasRuns && cookie !== COOKIE_NO_RUNS) throw corrupt('it does not hold a Roaring bitmap');
  const size = hasRuns ? (cookie >>> 16) + 1 : reader.uint32();
  const runFlags = reader.take(hasRuns ? Math.ceil(size / 8) : 0);
  const header = reader.take(4 * size);
  if (!hasRuns || size >= OFFSETS_FROM) reader.advance(4 * size);
  for (let i = 0; i < size; i++) {
    const key = header[4 * i] + header[4 * i + 1] * 256;
    const count = header[4 * i + 2] + header[4 * i + 3] * 256 + 1;
    readContainer(reader, base + key * CONTAINER, count, hasRuns && ((runFlags[i >> 3] >> (i & 7)) & 1) === 1, runs);
  }
}

export function readRoaring(reader: ByteReader): Runs {
  const runs = new RunList();
  for (let left = reader.uint32() + reader.uint32() * WORD; left > 0; left--) {
    const base = reader.uint32() * WORD;
    if (base + WORD > Number.MAX_SAFE_INTEGER) throw corrupt('it holds a position that no file can have');
    readBitmap(reader, base, runs);
  }
  return new Float64Array(runs.bounds);
}

/** Cuts runs at each multiple of `width`, and counts each part's positions from its own start. */
function cut(runs: ArrayLike<number>, width: number): Map<number, number[]> {
  const parts = new Map<number, number[]>();
  for (let i = 0; i < runs.length; i += 2) {
    for (let start = runs[i]; start < runs[i + 1];) {
      const key = Math.floor(start / width);
      const end = Math.min(runs[i + 1], (key + 1) * width);
      if (!parts.has(key)) parts.set(key, []);
      parts.get(key)!.push(start - key * width, end - key * width);
      start = end;
    }
  }
  return parts;
}

interface Container {
  readonly key: number;
  readonly runs: readonly number[];
  readonly count: number;
  readonly isRuns: boolean;
  readonly byteLength: number;
}

/** Takes the smallest of the three forms. */
function containerOf([key, runs]: [number, number[]]): Container {
  const count = cardinalityOf(runs);
  const [asRuns, plain] = [2 + 2 * runs.length, count <= MAX_ARRAY ? 2 * count : BITSET_BYTES];
  return { key, runs, count, isRuns: asRuns < plain, byteLength: Math.min(asRuns, plain) };
}

function putUint16(writer: ByteWriter, value: number): void {
  writer.byte(value & 0xff);
  writer.byte(value >> 8);
}

function writeContainer(writer: ByteWriter, { runs, count, isRuns }: Container): void {
  const bitset = isRuns || count <= MAX_ARRAY ? undefined : new Uint8Array(BITSET_BYTES);
  if (isRuns) putUint16(writer, runs.length / 2);
  for (let i = 0; i < runs.length; i += 2) {
    const [start, end] = [runs[i], runs[i + 1]];
    if (isRuns) writer.uint32(start + (end - start - 1) * CONTAINER);
    else if (bitset) for (let at = start; at < end; at++) bitset[at >> 3] |= 1 << (at & 7);
    else for (let at = start; at < end; at++) putUint16(writer, at);
  }
  if (bitset) writer.put(bitset);
}

function writeBitmap(writer: ByteWriter, runs: readonly number[]): void {
  const start = writer.length;
  const containers = [...cut(runs, CONTAINER)].map(containerOf);
  const size = containers.length;
  const hasRuns = containers.some(({ isRuns }) => isRuns);
  if (hasRuns) {
    writer.uint32(COOKIE_WITH_RUNS + (size - 1) * CONTAINER);
    const flags = new Uint8Array(Math.ceil(size / 8));
    containers.forEach(({ isRuns }, i) => (flags[i >> 3] |= Number(isRuns) << (i & 7)));
    writer.put(flags);
  } else {
    writer.uint32(COOKIE_NO_RUNS);
    writer.uint32(size);
  }
  for (const { key, count } of containers) writer.uint32(key + (count - 1) * CONTAINER);
  if (!hasRuns || size >= OFFSETS_FROM) {
    let offset = writer.length - start + 4 * size;
    for (const { byteLength } of containers) {
      writer.uint32(offset);
      offset += byteLength;
    }
  }
  for (const container of containers) writeContainer(writer, container);
}

export function writeRoaring(writer: ByteWriter, runs: Runs): void {
  const bitmaps = cut(runs, WORD);
  writer.uint32(bitmaps.size);
  writer.uint32(0);
  for (const [key, part] of bitmaps) {
    writer.uint32(key);
    writeBitmap(writer, part);
  }
}
