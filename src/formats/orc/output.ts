// One stream of a stripe, written a row group at a time so that the row index can point into it.
import { concatBytes } from '../../spec/bytes';
import { ByteWriter } from '../bytes/writer';
import { CHUNK_HEADER, type Pack } from './codecs';
import type { StreamKind } from './messages';
import { writeByteRuns } from './write-runs';

export const BLOCK_SIZE = 256 * 1024;

export interface PlainStream {
  readonly kind: StreamKind;
  readonly bytes: Uint8Array;
  /** For each row group, its offset and then what to skip there. Empty for a stream that is read whole. */
  readonly starts: readonly (readonly number[])[];
}

/** `ends` has where each row group's values end. A stream of runs starts each row group on a new one. */
export function indexedStream(
  kind: StreamKind,
  ends: readonly number[],
  form: 'raw' | 'runs',
  write: (out: ByteWriter, start: number, end: number) => void,
): PlainStream {
  const out = new ByteWriter();
  const starts = ends.map((end, i) => {
    const offset = out.length;
    write(out, ends[i - 1] ?? 0, end);
    return form === 'raw' ? [offset] : [offset, 0];
  });
  return { kind, bytes: out.finish(), starts };
}

/** Bits run on from one row group to the next, so a row group may start inside a byte. */
export function bitStream(kind: StreamKind, ends: readonly number[], isSet: (i: number) => boolean): PlainStream {
  const count = ends.at(-1)!;
  const packed = new Uint8Array(Math.ceil(count / 8));
  for (let i = 0; i < count; i++) if (isSet(i)) packed[i >> 3] |= 0x80 >> (i & 7);
  const byteEnds = ends.map((end, i) => (i === ends.length - 1 ? packed.length : end >> 3));
  const { bytes, starts } = indexedStream(kind, byteEnds, 'runs', (out, start, end) =>
    writeByteRuns(out, packed.subarray(start, end)),
  );
  return { kind, bytes, starts: starts.map((start, i) => [...start, (ends[i - 1] ?? 0) & 7]) };
}

export interface Packed {
  readonly bytes: Uint8Array;
  /** How the index spells an offset into the plain bytes. */
  position(offset: number): number[];
}

export function packStream(plain: Uint8Array, pack: Pack | undefined): Packed {
  if (!pack) return { bytes: plain, position: (offset) => [offset] };
  const pieces: Uint8Array[] = [];
  const chunkStarts = [0];
  for (let at = 0; at < plain.length; at += BLOCK_SIZE) {
    const original = plain.subarray(at, at + BLOCK_SIZE);
    const smaller = pack(original);
    const body = smaller.length < original.length ? smaller : original;
    const header = 2 * body.length + Number(body === original);
    pieces.push(Uint8Array.of(header, header >> 8, header >> 16), body);
    chunkStarts.push(chunkStarts.at(-1)! + CHUNK_HEADER + body.length);
  }
  return {
    bytes: concatBytes(pieces),
    position: (offset) =>
      offset === plain.length
        ? [chunkStarts.at(-1)!, 0]
        : [chunkStarts[Math.floor(offset / BLOCK_SIZE)], offset % BLOCK_SIZE],
  };
}
