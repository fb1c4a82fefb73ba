// Divides a block that is too large to decode in one piece.
import type { OpenFile } from '../formats/data-file';
import type { Block, BlockBytes } from '../formats/format';
import type { Projection } from '../formats/stored';

const SLICE_SIZE = 48 * 1024 * 1024;
/** Where each slice costs a copy of the block's stored bytes. */
const MAX_SLICES = 24;
/** Where each has only its own pages. Small slices keep every worker busy, and cost a request for each column. */
const [MIN_PAGED_ROWS, MAX_PAGED_ROWS, MAX_PAGED_SLICES] = [2 ** 10, 2 ** 19, 2 ** 12];

/** Work whose bytes have not been fetched yet. */
export interface Pending<T> {
  /** Roughly the bytes of memory that it will take. */
  readonly weight: number;
  /** Its share of the bytes to fetch. */
  readonly storedSize: number;
  readonly rowCount: number;
  fetch(): Promise<T>;
}

type FetchRows = (offset: number, rowCount: number) => Promise<BlockBytes>;

function copying(fetchAll: () => Promise<BlockBytes>): FetchRows {
  let shared: Promise<BlockBytes> | undefined;
  return async (offset, rowCount) => {
    const whole = await (shared ??= fetchAll());
    return { ...whole, parts: whole.parts.map((part) => new Uint8Array(part)), offset, rowCount };
  };
}

/** A power of two, so that queries of other columns ask for the same ranges, and find them cached. */
function pagedRows(rowCount: number, decoded: number): number {
  const fitting = 2 ** Math.floor(Math.log2((rowCount * SLICE_SIZE) / decoded));
  return Math.max(MIN_PAGED_ROWS, Math.min(MAX_PAGED_ROWS, fitting));
}

/** What the slices share is held until each of them has been fetched. */
export function sliceBlock(file: OpenFile, block: Block, projections: readonly Projection[]): Pending<BlockBytes>[] {
  const { rowCount } = block;
  const { stored, decoded } = block.sizeOf(projections);
  const fetchAll = (): Promise<BlockBytes> => file.fetch(block, projections);
  let fetchRows = file.rowFetcher(block, projections);
  const rowsEach = fetchRows
    ? Math.max(pagedRows(rowCount, decoded), Math.ceil(rowCount / MAX_PAGED_SLICES))
    : Math.ceil(rowCount / Math.min(MAX_SLICES, Math.ceil(decoded / SLICE_SIZE) || 1));
  const count = Math.ceil(rowCount / rowsEach);
  const weight = (fetchRows ? stored / count : stored) + decoded / count;
  if (count === 1) return [{ weight, storedSize: stored, rowCount, fetch: fetchAll }];

  fetchRows ??= copying(fetchAll);
  let waiting = count;
  return Array.from({ length: count }, (_, i) => {
    const rows = Math.min(rowsEach, rowCount - i * rowsEach);
    return {
      weight,
      storedSize: (stored * rows) / rowCount,
      rowCount: rows,
      fetch() {
        const fetching = fetchRows!(i * rowsEach, rows);
        if (--waiting === 0) fetchRows = undefined;
        return fetching;
      },
    };
  });
}
