import { SvelteMap } from 'svelte/reactivity';
import type { Session, TableEntry, TableSummary } from '../../session/api';
import { toBergyError, type ErrorData } from '../../spec/errors';
import { debounce } from '../common/debounce';
import { tableKey, type Scope } from './names';

export interface Description {
  summary?: TableSummary;
  error?: ErrorData;
}

/** The screen's copy of the catalogs. A table is described only when something shows it. */
export class CatalogView {
  /** A new object after every refresh. */
  scope = $state.raw<Scope>({ catalogs: [], current: { catalog: 'test', namespace: ['db'] } });
  loaded = $state(false);
  error = $state.raw<ErrorData>();
  readonly #session: Session;
  readonly #descriptions = new SvelteMap<string, Description>();
  readonly #requests = new WeakMap<Scope, Record<string, Promise<Description>>>();
  readonly #refresh = debounce(() => void this.refresh(), 200, 2000);
  #refreshes = Promise.resolve();

  constructor(session: Session) {
    this.#session = session;
  }

  /** Cheap to call for every statement of a long program. */
  refreshSoon(): void {
    this.#refresh.schedule();
  }

  refresh(): Promise<void> {
    return (this.#refreshes = this.#refreshes.then(() => this.#load()));
  }

  /** The last description that arrived. It stays on the screen while a newer one loads. */
  description(table: TableEntry): Description | undefined {
    return this.#descriptions.get(tableKey(table));
  }

  /** Asks the session once for each refresh. An effect that calls this runs again after the next one. */
  describe(table: TableEntry): Promise<Description> {
    const key = tableKey(table);
    const requests = this.#requests.get(this.scope) ?? {};
    this.#requests.set(this.scope, requests);
    return (requests[key] ??= this.#session
      .describe(table)
      .then(
        (summary) => ({ summary }),
        (error) => ({ error: toBergyError(error) }),
      )
      .then((description) => {
        this.#descriptions.set(key, description);
        return description;
      }));
  }

  async #load(): Promise<void> {
    try {
      const [catalogs, current] = await Promise.all([this.#session.catalogs(), this.#session.current()]);
      this.scope = { catalogs, current };
      this.error = undefined;
    } catch (error) {
      this.error = toBergyError(error);
    }
    this.loaded = true;
  }
}
