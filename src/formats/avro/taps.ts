// The cursors that avsc's types read and write through. Its own need Node's Buffer, and trust every length.
import { BergyError } from '../../spec/errors';
import { ByteReader } from '../bytes/reader';
import { encodeUtf8 } from '../bytes/utf8';
import { ByteWriter } from '../bytes/writer';

/** Room for a union's or an enum's index, and for a short array of items that take no bytes. */
const COUNT_SLACK = 1024;
const NOT_ASCII = /[\u0080-\uffff]/;

export class ReadTap extends ByteReader {
  /** avsc reads only counts, sizes and indexes this way, since `long` values have a type of their own. */
  readLong(): number {
    const count = this.zigzag();
    if (Math.abs(count) > this.remaining + COUNT_SLACK) throw new BergyError('CORRUPT', 'a count exceeds the data');
    return count;
  }
  readInt(): number {
    return this.zigzag();
  }
  readBoolean(): boolean {
    return this.byte() !== 0;
  }
  readFloat(): number {
    return this.float();
  }
  readDouble(): number {
    return this.double();
  }
  readString(): string {
    return this.text(this.zigzag());
  }
  readFixed(size: number): Uint8Array {
    return this.bytes.slice(this.advance(size), this.pos);
  }
  readBytes(): Uint8Array {
    return this.readFixed(this.zigzag());
  }
  skipLong(): void {
    while (this.byte() & 0x80);
  }
  skipInt(): void {
    this.skipLong();
  }
  skipBoolean(): void {
    this.advance(1);
  }
  skipFloat(): void {
    this.advance(4);
  }
  skipDouble(): void {
    this.advance(8);
  }
  skipString(): void {
    this.advance(this.zigzag());
  }
}

export class WriteTap extends ByteWriter {
  writeLong(value: number): void {
    this.zigzag(value);
  }
  writeInt(value: number): void {
    this.zigzag(value);
  }
  writeBoolean(value: boolean): void {
    this.byte(value ? 1 : 0);
  }
  writeFloat(value: number): void {
    this.float(value);
  }
  writeDouble(value: number): void {
    this.double(value);
  }
  writeString(value: string): void {
    // The encoder costs more to call than a short text does to copy.
    if (value.length > 64 || NOT_ASCII.test(value)) return this.writeBytes(encodeUtf8(value));
    this.zigzag(value.length);
    for (let i = 0; i < value.length; i++) this.byte(value.charCodeAt(i));
  }
  writeBytes(value: Uint8Array): void {
    this.zigzag(value.length);
    this.put(value);
  }
}
