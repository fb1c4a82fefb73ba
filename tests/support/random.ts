import { seededIds } from '../../src/runtime/ids';

/** Choices that repeat for the same seed. */
export function seededRandom(seed: number) {
  const ids = seededIds(seed);
  /** From 0 up to, but not including, `limit`. */
  const int = (limit: number) => Math.floor(ids.random() * limit);
  const pick = <T>(items: readonly T[]) => items[int(items.length)];
  return {
    int,
    pick,
    chance: (probability: number) => ids.random() < probability,
    times: <T>(least: number, most: number, make: (index: number) => T) =>
      Array.from({ length: least + int(most - least + 1) }, (_, index) => make(index)),
    /** Up to `count` different items, in any order. */
    some<T>(items: readonly T[], count: number) {
      const left = [...items];
      return Array.from({ length: Math.min(count, left.length) }, () => left.splice(int(left.length), 1)[0]);
    },
  };
}

export type Random = ReturnType<typeof seededRandom>;
