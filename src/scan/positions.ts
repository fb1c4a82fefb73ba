// Lists of deleted positions.
import { firstNotBefore, sumOf } from '../spec/collections';

function isAscending(positions: Float64Array): boolean {
  for (let i = 1; i < positions.length; i++) if (positions[i] < positions[i - 1]) return false;
  return true;
}

/** A new list, ascending. */
export function mergePositions(lists: readonly Float64Array[]): Float64Array {
  const merged = new Float64Array(sumOf(lists, (list) => list.length));
  let at = 0;
  for (const list of lists) {
    merged.set(list, at);
    at += list.length;
  }
  return isAscending(merged) ? merged : merged.sort();
}

/** Those among the `count` positions from `first` on, counted from there. */
export function rowsWithin(sorted: Float64Array, first: number, count: number): Int32Array {
  const placeOf = (position: number): number => firstNotBefore(sorted, (each) => each < position);
  const within = sorted.subarray(placeOf(first), placeOf(first + count));
  const rows = new Int32Array(within.length);
  for (let i = 0; i < rows.length; i++) rows[i] = within[i] - first;
  return rows;
}
