// Holds a statement back, before it reads more than the user allows.

/** What a statement's scans expect to read. */
export interface Cost {
  readonly bytes: number;
  readonly files: number;
}

export interface Overrun extends Cost {
  readonly budget: number;
}

export class ReadBudget {
  readonly #costs = new Map<object, Cost>();
  #consent: Promise<void> | undefined;

  /** `ask` is called at most once. It resolves if the statement may go on. */
  constructor(
    private readonly budget: number,
    private readonly ask: (overrun: Overrun) => Promise<void>,
  ) {}

  /** Replaces what is known of one scan's cost. Await it before reading. */
  expect(scan: object, cost: Cost): Promise<void> | undefined {
    if (this.#consent) return this.#consent;
    this.#costs.set(scan, cost);
    const total = { bytes: 0, files: 0 };
    for (const { bytes, files } of this.#costs.values()) {
      total.bytes += bytes;
      total.files += files;
    }
    if (total.bytes > this.budget) this.#consent = this.ask({ ...total, budget: this.budget });
    return this.#consent;
  }
}
