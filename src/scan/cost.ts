// What a scan is going to read, for the statement's budget. Only footers tell what share of a file its columns take.
import type { ReadBudget } from '../runtime/budget';
import { sumOf } from '../spec/collections';
import type { FileScanTask } from './plan-types';
import type { Pending } from './slices';

export class ScanCost {
  #bytes = 0;
  #rows = 0;
  #files = 0;
  #rowsInLaterFiles: number;
  #rowsLeftInFile = 0;

  /** A scan that a `LIMIT` may end is charged as it goes. Any other is charged for the rest at its rate so far. */
  constructor(
    private readonly budget: ReadBudget,
    private readonly tasks: readonly FileScanTask[],
    private readonly mayEndEarly: boolean,
  ) {
    this.#rowsInLaterFiles = sumOf(tasks, ({ file }) => file.recordCount);
  }

  /** Call it for each file, in the order of the tasks. */
  nextFile(): void {
    this.#rowsLeftInFile = this.tasks[this.#files++].file.recordCount;
    this.#rowsInLaterFiles -= this.#rowsLeftInFile;
  }

  /** Await it before the split is fetched. */
  charge({ storedSize, rowCount }: Pending<unknown>): Promise<void> | undefined {
    this.#bytes += storedSize;
    this.#rows += rowCount;
    this.#rowsLeftInFile -= rowCount;
    if (this.mayEndEarly) return this.budget.expect(this, { bytes: this.#bytes, files: this.#files });
    const rest = (Math.max(0, this.#rowsLeftInFile) + this.#rowsInLaterFiles) / Math.max(1, this.#rows);
    return this.budget.expect(this, { bytes: Math.round(this.#bytes * (1 + rest)), files: this.tasks.length });
  }
}
