import { BergyError } from '../../spec/errors';
import { decodeUtf8 } from './utf8';

/** A cursor over bytes, with the varints that Avro and Thrift share. Reading past the end is `CORRUPT`. */
export class ByteReader {
  readonly bytes: Uint8Array;
  pos = 0;
  private readonly view: DataView;

  constructor(bytes: Uint8Array) {
    // Node's Buffer is a Uint8Array whose `slice` does not copy.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get remaining(): number {
    return this.bytes.length - this.pos;
  }

  /** Moves on, and returns where the cursor was. */
  advance(count: number): number {
    const start = this.pos;
    if (!(count >= 0 && count <= this.bytes.length - start)) throw new BergyError('CORRUPT', 'it ends too early');
    this.pos = start + count;
    return start;
  }

  byte(): number {
    return this.bytes[this.advance(1)];
  }

  /** A view, not a copy. */
  take(count: number): Uint8Array {
    return this.bytes.subarray(this.advance(count), this.pos);
  }

  text(count: number): string {
    return decodeUtf8(this.take(count));
  }

  uint32(littleEndian = true): number {
    return this.view.getUint32(this.advance(4), littleEndian);
  }

  float(): number {
    return this.view.getFloat32(this.advance(4), true);
  }

  double(): number {
    return this.view.getFloat64(this.advance(8), true);
  }

  /** Exact up to 2^53. */
  varint(): number {
    let byte = this.byte();
    let value = byte & 0x7f;
    for (let scale = 128; byte & 0x80; scale *= 128) {
      if (scale > 2 ** 63) throw new BergyError('CORRUPT', 'a number is longer than 64 bits');
      byte = this.byte();
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  zigzag(): number {
    const value = this.varint();
    if (value <= 0x7fffffff) return (value >>> 1) ^ -(value & 1);
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }

  zigzagBig(): bigint {
    const start = this.pos;
    const small = this.zigzag();
    if (this.pos - start <= 7) return BigInt(small);
    let value = 0n;
    for (let at = this.pos - 1; at >= start; at--) value = (value << 7n) | BigInt(this.bytes[at] & 0x7f);
    return BigInt.asIntN(64, (value >> 1n) ^ -(value & 1n));
  }
}
