// Run-length encoded bytes and booleans.
import { gather, type Input } from './input';

const MAX_RUN = 130;

export class ByteRuns {
  private readonly run = new Uint8Array(MAX_RUN);
  private used = 0;
  private length = 0;

  constructor(private readonly input: Input) {}

  read(count: number): Uint8Array {
    return gather(Uint8Array, count, (out, from, to) => {
      for (let at = from; at < to;) {
        if (this.used === this.length) this.nextRun();
        const { run, used } = this;
        const taken = Math.min(to - at, this.length - used);
        for (let i = 0; i < taken; i++) out[at + i] = run[used + i];
        this.used += taken;
        at += taken;
      }
    });
  }

  private nextRun(): void {
    const { input, run } = this;
    input.fill(MAX_RUN);
    const { bytes, pos } = input;
    const header = bytes[pos];
    this.used = 0;
    this.length = header < 128 ? header + 3 : 256 - header;
    input.settle(pos + 1 + (header < 128 ? 1 : this.length));
    if (header < 128) run.fill(bytes[pos + 1]);
    else for (let i = 0; i < this.length; i++) run[i] = bytes[pos + 1 + i];
  }
}

export class BitRuns {
  private byte = 0;
  /** The bits of `byte` that are still to be read. */
  private left = 0;

  constructor(private readonly bytes: ByteRuns) {}

  /** A byte for each bit: 1 where the bit is clear, as a column's `nulls` has it. */
  readClear(count: number): Uint8Array {
    let { byte, left } = this;
    const packed = this.bytes.read(Math.ceil(Math.max(0, count - left) / 8));
    const clear = new Uint8Array(count);
    for (let i = 0, next = 0; i < count; i++) {
      if (left === 0) {
        byte = packed[next++];
        left = 8;
      }
      clear[i] = (~byte >> --left) & 1;
    }
    this.byte = byte;
    this.left = left;
    return clear;
  }
}
