// Sets rows that left against rows that arrived.
import { groupBy } from '../../spec/collections';
import { BergyError } from '../../spec/errors';
import type { Side } from './moved';

/** Of the rows that are held at once. More could end the worker that has the session's state. */
const MAX_HELD_BYTES = 2 ** 30;
const BYTES_PER_ROW = 200;

/** Rows that have left or arrived, less those that did both. */
export class Balance<Row extends object> {
  private readonly unmatched = { left: new Map<string, Row[]>(), arrived: new Map<string, Row[]>() };
  private bytes = 0;

  constructor(private readonly keyOf: (row: Row) => string) {}

  add(side: Side, row: Row): void {
    const key = this.keyOf(row);
    const [own, other] = [this.unmatched[side], this.unmatched[side === 'left' ? 'arrived' : 'left']];
    const twins = other.get(key);
    if (twins?.pop() && twins.length === 0) other.delete(key);
    if (!twins && !own.get(key)?.push(row)) own.set(key, [row]);
    this.bytes += (twins ? -1 : 1) * (BYTES_PER_ROW + 3 * key.length);
    if (this.bytes > MAX_HELD_BYTES) {
      throw new BergyError('LIMIT', 'The files that differ hold more rows than this tab can compare.', {
        hint: 'Compare two snapshots that are closer together.',
      });
    }
  }

  /** Those with one key together, in the order that they came. */
  groups(side: Side): Row[][] {
    return [...this.unmatched[side].values()];
  }

  rows(side: Side): Row[] {
    return this.groups(side).flat();
  }
}

/** Matches rows that have the same key, one to one and in order. A row with no key matches none. */
export function match<Row>(
  left: readonly Row[],
  arrived: readonly Row[],
  keyOf: (row: Row) => string | bigint | undefined,
): Map<Row, Row> {
  const byKey = groupBy(arrived.toReversed(), keyOf);
  byKey.delete(undefined);
  return new Map(
    left.flatMap((row) => {
      const twin = byKey.get(keyOf(row))?.pop();
      return twin ? [[row, twin] as const] : [];
    }),
  );
}
