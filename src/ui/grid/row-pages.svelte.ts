import { SvelteMap } from 'svelte/reactivity';
import type { Json } from '../../session/api';
import { toBergyError, type ErrorData } from '../../spec/errors';
import { range } from '../common/numbers';

export type FetchRows = (start: number, end: number) => Promise<Json[][]>;

const PAGE_ROWS = 100;
const KEPT_PAGES = 30;

/** The rows near the view, of a result that stays in the session. */
export class RowPages {
  error = $state.raw<ErrorData>();
  readonly #pages = new SvelteMap<number, Json[][]>();
  #wanted: number[] = [];
  #loading = false;

  constructor(
    readonly rowCount: number,
    readonly fetch: FetchRows,
  ) {}

  row(index: number): Json[] | undefined {
    return this.#pages.get(Math.floor(index / PAGE_ROWS))?.[index % PAGE_ROWS];
  }

  /** Loads these rows. One request is under way at a time, so pages that were only scrolled past are skipped. */
  async show(start: number, end: number): Promise<void> {
    this.#wanted = range(Math.floor(start / PAGE_ROWS), Math.ceil(Math.min(end, this.rowCount) / PAGE_ROWS));
    if (this.#loading) return;
    this.#loading = true;
    try {
      for (let page = this.#missing(); page !== undefined; page = this.#missing()) {
        this.#pages.set(page, await this.fetch(page * PAGE_ROWS, Math.min(this.rowCount, (page + 1) * PAGE_ROWS)));
        for (const old of this.#pages.keys()) {
          if (this.#pages.size > KEPT_PAGES && !this.#wanted.includes(old)) this.#pages.delete(old);
        }
      }
    } catch (error) {
      this.error = toBergyError(error);
    } finally {
      this.#loading = false;
    }
  }

  #missing(): number | undefined {
    return this.#wanted.find((page) => !this.#pages.has(page));
  }
}
