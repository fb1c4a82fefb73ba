import { sizeOfPacked, slicePacked, type Packed } from '../../formats/columns/packed';

/** A queue of rows that wait for a row group. */
export class WaitingRows {
  count = 0;
  /** What a row takes in memory as a batch. It stays known when the rows are gone. */
  rowSize = 0;
  /** The bytes that the rows hold, packed as they are. */
  held = 0;
  private parts: Packed[] = [];
  /** The rows of the first part that have been taken. */
  private taken = 0;

  /** The caller gives the rows up. `size` is what they take in memory as a batch. */
  add(rows: Packed, size: number): void {
    this.rowSize = (this.rowSize * this.count + size) / (this.count + rows.length);
    this.count += rows.length;
    this.held += sizeOfPacked(rows);
    this.parts.push(rows);
  }

  /** Takes out the first rows. Their buffers belong to the caller. */
  take(count: number): Packed[] {
    const taken: Packed[] = [];
    let used = 0;
    for (let left = count; left > 0;) {
      const part = this.parts[used];
      const length = Math.min(left, part.length - this.taken);
      taken.push(slicePacked(part, this.taken, this.taken + length));
      left -= length;
      this.taken = (this.taken + length) % part.length;
      if (this.taken > 0) continue;
      this.held -= sizeOfPacked(part);
      used++;
    }
    this.parts = this.parts.slice(used);
    this.count -= count;
    return taken;
  }
}
