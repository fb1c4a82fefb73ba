// Reads arrays of Arrow's C data interface straight from 32-bit WebAssembly memory, which saves the copies of IPC.
import type { ByteArrays } from '../columns/byte-arrays';

interface TypedArrayClass<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer): T;
}

/** An `ArrowArray` struct. The caller knows its type, so no schema is read. */
export class FfiArray {
  readonly length: number;
  private readonly view: DataView;
  private readonly offset: number;

  constructor(
    private readonly memory: ArrayBuffer,
    private readonly address: number,
  ) {
    this.view = new DataView(memory);
    this.length = this.word(address);
    this.offset = this.word(address + 16);
  }

  private word(address: number): number {
    return this.view.getUint32(address, true);
  }

  private buffer(index: number): number {
    return this.word(this.word(this.address + 40) + 4 * index);
  }

  private bits(index: number, flip: number): Uint8Array {
    const { length, offset } = this;
    const packed = new Uint8Array(this.memory, this.buffer(index));
    const bits = new Uint8Array(length);
    for (let i = 0, at = offset; i < length; i++, at++) bits[i] = ((packed[at >> 3] >> (at & 7)) & 1) ^ flip;
    return bits;
  }

  child(index: number): FfiArray {
    return new FfiArray(this.memory, this.word(this.word(this.address + 44) + 4 * index));
  }

  nulls(): Uint8Array | null {
    return this.word(this.address + 8) === 0 || this.buffer(0) === 0 ? null : this.bits(0, 1);
  }

  booleans(): boolean[] {
    const bits = this.bits(1, 0);
    const values = new Array<boolean>(bits.length);
    for (let i = 0; i < bits.length; i++) values[i] = bits[i] === 1;
    return values;
  }

  /** A copy of fixed-width values. */
  numbers<T>(type: TypedArrayClass<T>): T {
    const start = this.buffer(1) + this.offset * type.BYTES_PER_ELEMENT;
    return new type(this.memory.slice(start, start + this.length * type.BYTES_PER_ELEMENT));
  }

  /** A view of where each list or byte array starts, and where the last one ends. */
  offsets(): Int32Array {
    return new Int32Array(this.memory, this.buffer(1) + 4 * this.offset, this.length + 1);
  }

  /** A view of a Binary array. */
  byteArrays(): ByteArrays {
    const offsets = this.offsets();
    return { offsets, data: new Uint8Array(this.memory, this.buffer(2), offsets[this.length]) };
  }

  /** A view of a FixedSizeBinary array. */
  fixedArrays(width: number): ByteArrays {
    const offsets = new Int32Array(this.length + 1);
    for (let i = 0; i < offsets.length; i++) offsets[i] = i * width;
    return { offsets, data: new Uint8Array(this.memory, this.buffer(1) + this.offset * width, this.length * width) };
  }
}
