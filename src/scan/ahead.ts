export interface Lookahead<Item> {
  /** The most items under way at once. The window doubles with each result taken. */
  readonly most: number;
  /** The window to start with, which is otherwise 1. */
  readonly first?: number;
  /** No item starts while those under way weigh this much. */
  readonly budget?: number;
  weigh?(item: Item): number;
}

/** Starts work on items before its results are asked for, and yields the results in order. */
export async function* ahead<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  start: (item: Item) => Promise<Result>,
  { most, first = 1, budget = Infinity, weigh = () => 0 }: Lookahead<Item>,
): AsyncGenerator<Result> {
  const pending: { result: Promise<Result>; weight: number }[] = [];
  let window = first;
  let load = 0;
  const next = (): Promise<Result> => {
    const { result, weight } = pending.shift()!;
    load -= weight;
    return result;
  };
  for await (const item of items) {
    const work = { result: start(item), weight: weigh(item) };
    // A failure surfaces in its turn, or not at all if the consumer stops first.
    work.result.catch(() => {});
    pending.push(work);
    load += work.weight;
    while (pending.length >= window || load >= budget) {
      yield next();
      window = Math.min(2 * window, most);
    }
  }
  while (pending.length > 0) yield next();
}
