/** A set of row positions in one data file, as a bitmap. */
export class Positions implements Iterable<number> {
  private bits = new Uint8Array(64);

  has(position: number): boolean {
    return ((this.bits[Math.floor(position / 8)] ?? 0) & (1 << (position % 8))) !== 0;
  }

  /** Returns false if it was there already. */
  add(position: number): boolean {
    if (this.has(position)) return false;
    const byte = Math.floor(position / 8);
    if (byte >= this.bits.length) {
      const grown = new Uint8Array(2 * byte);
      grown.set(this.bits);
      this.bits = grown;
    }
    this.bits[byte] |= 1 << (position % 8);
    return true;
  }

  /** 1 for each of `count` positions from `first` that is in the set. */
  marks(first: number, count: number): Uint8Array {
    const marks = new Uint8Array(count);
    const end = Math.min(this.bits.length, (first + count) / 8);
    for (let byte = Math.floor(first / 8); byte < end; byte++) {
      if (this.bits[byte] === 0) continue;
      const [from, to] = [Math.max(first, 8 * byte), Math.min(first + count, 8 * byte + 8)];
      for (let position = from; position < to; position++)
        marks[position - first] = (this.bits[byte] >> (position % 8)) & 1;
    }
    return marks;
  }

  *[Symbol.iterator](): Iterator<number> {
    for (let position = 0; position < this.bits.length * 8; position++) if (this.has(position)) yield position;
  }
}

/** The rows that a statement takes out, by the path of their data file. */
export class RemovedRows {
  readonly byFile = new Map<string, Positions>();

  /** Returns false if the row was there already. */
  add(file: string, position: number): boolean {
    let positions = this.byFile.get(file);
    if (!positions) this.byFile.set(file, (positions = new Positions()));
    return positions.add(position);
  }
}
