// The bytes of one stream, unpacked a chunk at a time.
import { BergyError } from '../../spec/errors';
import { checkUnpacked, MAX_UNPACKED } from '../../spec/limits';
import { CHUNK_HEADER, type Unpack } from './codecs';

function endsEarly(): BergyError {
  return new BergyError('CORRUPT', 'a stream ends too early');
}

/** Where the chunk that starts at `at` ends. */
function chunkEnd(stored: Uint8Array, at: number): number {
  const end = at + CHUNK_HEADER + ((stored[at] | (stored[at + 1] << 8) | (stored[at + 2] << 16)) >> 1);
  if (end > stored.length) throw endsEarly();
  return end;
}

/** Decoders read `bytes` from `pos` without a check for each byte, and call `settle` when they are done. */
export class Input {
  bytes: Uint8Array;
  pos = 0;
  end: number;
  private nextChunk: number;

  constructor(
    private readonly stored: Uint8Array,
    private readonly unpack?: Unpack,
  ) {
    this.bytes = unpack ? new Uint8Array() : stored;
    this.end = this.bytes.length;
    this.nextChunk = this.end;
  }

  /** Before any read. */
  startAtChunk(offset: number): void {
    this.nextChunk = offset;
  }

  /** Puts that many bytes in a row at `pos`, or all that the stream still has. Memory follows what it really holds. */
  fill(count: number): void {
    while (this.end - this.pos < count && this.nextChunk < this.stored.length) this.addChunk();
  }

  settle(pos: number): void {
    if (!(pos <= this.end)) throw endsEarly();
    this.pos = pos;
  }

  /** A view, good until the next read. */
  take(count: number): Uint8Array {
    this.fill(count);
    const start = this.pos;
    this.settle(start + count);
    return this.bytes.subarray(start, this.pos);
  }

  takeRest(): Uint8Array {
    this.fill(Infinity);
    return this.take(this.end - this.pos);
  }

  private addChunk(): void {
    const start = this.nextChunk;
    this.nextChunk = chunkEnd(this.stored, start);
    const body = this.stored.subarray(start + CHUNK_HEADER, this.nextChunk);
    const plain = this.stored[start] & 1 ? body : this.unpack!(body);
    if (this.end + plain.length > this.bytes.length) this.makeRoom(plain.length);
    this.bytes.set(plain, this.end);
    this.end += plain.length;
  }

  private makeRoom(count: number): void {
    const { bytes, pos, end } = this;
    const kept = end - pos;
    checkUnpacked(kept + count, 'stripe');
    if (kept + count <= bytes.length) {
      bytes.copyWithin(0, pos, end);
    } else {
      this.bytes = new Uint8Array(Math.min(2 * kept + count, MAX_UNPACKED));
      this.bytes.set(bytes.subarray(pos, end));
    }
    this.pos = 0;
    this.end = kept;
  }
}

type Growable = Uint8Array | Int32Array;

const FIRST_ALLOCATION = 1 << 21;

/** Room for `size` items, made only as `fill` proves that the file has them. A range never parts two words of one value. */
export function gather<T extends Growable>(
  Kind: new (length: number) => T,
  size: number,
  fill: (out: T, from: number, to: number) => void,
): T {
  let out = new Kind(Math.min(size, FIRST_ALLOCATION));
  fill(out, 0, out.length);
  while (out.length < size) {
    checkUnpacked(out.byteLength + 1, 'stripe');
    const filled = out;
    out = new Kind(Math.min(size, 2 * filled.length));
    out.set(filled);
    fill(out, filled.length, out.length);
  }
  return out;
}
