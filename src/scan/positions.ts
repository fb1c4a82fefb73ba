// Lists of deleted positions.

function isAscending(positions: Float64Array): boolean {
  for (let i = 1; i < positions.length; i++) if (positions[i] < positions[i - 1]) return false;
  return true;
}

/** A new list, ascending. */
export function mergePositions(lists: readonly Float64Array[]): Float64Array {
  const merged = new Float64Array(lists.reduce((sum, list) => sum + list.length, 0));
  let at = 0;
  for (const list of lists) {
    merged.set(list, at);
    at += list.length;
  }
  return isAscending(merged) ? merged : merged.sort();
}

function firstAtLeast(sorted: Float64Array, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those among the `count` positions from `first` on, counted from there. */
export function rowsWithin(sorted: Float64Array, first: number, count: number): Int32Array {
  const within = sorted.subarray(firstAtLeast(sorted, first), firstAtLeast(sorted, first + count));
  const rows = new Int32Array(within.length);
  for (let i = 0; i < rows.length; i++) rows[i] = within[i] - first;
  return rows;
}
