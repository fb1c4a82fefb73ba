/** One key's part in a swap. `undefined` stands for a missing key. */
export interface Swap {
  readonly key: string;
  readonly expected: string | undefined;
  readonly value: string | undefined;
}

/** The only mutable state of the local catalog. Several tabs, and several warehouses, may share one. */
export interface PointerStore {
  get(key: string): Promise<string | undefined>;
  /** The keys that start with `prefix`, all as of one moment. */
  all(prefix: string): Promise<Map<string, string>>;
  /** Atomically sets every key, if each one holds what is expected. Call it through `settledSwap`. */
  swap(swaps: readonly Swap[]): Promise<boolean>;
}

export class MemoryPointerStore implements PointerStore {
  readonly values: Map<string, string> = new Map();

  async get(key: string): Promise<string | undefined> {
    return this.values.get(key);
  }

  async all(prefix: string): Promise<Map<string, string>> {
    return new Map([...this.values].filter(([key]) => key.startsWith(prefix)));
  }

  async swap(swaps: readonly Swap[]): Promise<boolean> {
    if (swaps.some(({ key, expected }) => this.values.get(key) !== expected)) return false;
    for (const { key, value } of swaps) {
      if (value === undefined) this.values.delete(key);
      else this.values.set(key, value);
    }
    return true;
  }
}
