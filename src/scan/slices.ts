// Divides a block that is too large to decode in one piece.
import type { OpenFile } from '../formats/data-file';
import type { Block, BlockBytes } from '../formats/format';
import type { Projection } from '../formats/stored';

const SLICE_SIZE = 48 * 1024 * 1024;
/** Each slice costs a copy of the block's stored bytes. */
const MAX_SLICES = 24;

/** Work whose bytes have not been fetched yet. */
export interface Pending<T> {
  /** Roughly the bytes of memory that it will take. */
  readonly weight: number;
  /** Its share of the bytes to fetch. */
  readonly storedSize: number;
  readonly rowCount: number;
  fetch(): Promise<T>;
}

/** The block is fetched once, and held until each slice has been fetched. */
export function sliceBlock(file: OpenFile, block: Block, projections: readonly Projection[]): Pending<BlockBytes>[] {
  const { rowCount } = block;
  const { stored, decoded } = block.sizeOf(projections);
  const fetchAll = (): Promise<BlockBytes> => file.fetch(block, projections);
  const rowsEach = Math.ceil(rowCount / Math.min(MAX_SLICES, Math.ceil(decoded / SLICE_SIZE) || 1));
  const count = Math.ceil(rowCount / rowsEach);
  const weight = stored + decoded / count;
  if (count === 1) return [{ weight, storedSize: stored, rowCount, fetch: fetchAll }];

  let shared: Promise<BlockBytes> | undefined;
  let waiting = count;
  return Array.from({ length: count }, (_, i) => ({
    weight,
    storedSize: stored / count,
    rowCount: Math.min(rowsEach, rowCount - i * rowsEach),
    async fetch() {
      const fetching = (shared ??= fetchAll());
      if (--waiting === 0) shared = undefined;
      const whole = await fetching;
      const offset = i * rowsEach;
      const parts = whole.parts.map((part) => new Uint8Array(part));
      return { ...whole, parts, offset, rowCount: Math.min(rowsEach, rowCount - offset) };
    },
  }));
}
