// Divides a row group that is too large to decode in one piece.
import type { ColumnChunk } from '../formats/parquet/model';
import type { RowGroupBytes } from '../formats/parquet/read-plan';

const SLICE_SIZE = 48 * 1024 * 1024;
/** Each slice costs a copy of the row group's stored bytes. */
const MAX_SLICES = 24;

/** Work whose bytes have not been fetched yet. */
export interface Pending<T> {
  /** Roughly the bytes of memory that it will take. */
  readonly weight: number;
  fetch(): Promise<T>;
}

/** The row group is fetched once, and held until each slice has been fetched. */
export function sliceRowGroup(
  rowCount: number,
  chunks: readonly ColumnChunk[],
  fetchAll: () => Promise<RowGroupBytes>,
): Pending<RowGroupBytes>[] {
  const stored = chunks.reduce((sum, chunk) => sum + chunk.size, 0);
  const decoded = chunks.reduce((sum, chunk) => sum + chunk.uncompressedSize + 8 * chunk.valueCount, 0);
  const rowsEach = Math.ceil(rowCount / Math.min(MAX_SLICES, Math.ceil(decoded / SLICE_SIZE) || 1));
  const count = Math.ceil(rowCount / rowsEach);
  const weight = stored + decoded / count;
  if (count === 1) return [{ weight, fetch: fetchAll }];

  let shared: Promise<RowGroupBytes> | undefined;
  let waiting = count;
  return Array.from({ length: count }, (_, i) => ({
    weight,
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
