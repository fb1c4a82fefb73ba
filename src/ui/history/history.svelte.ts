import type { ErrorCode } from '../../spec/errors';
import { redactSecrets } from '../../sql/redact';
import { debounce } from '../common/debounce';
import { hasShape, stored, UNSAVED } from '../common/stored';

export interface HistoryEntry {
  id: string;
  sql: string;
  /** Whether `sql` is only the start of a text too long to keep. */
  cut: boolean;
  endedAt: number;
  elapsedMs: number;
  /** Absent for a statement that failed or has no rows. */
  rowCount?: number;
  errorCode?: ErrorCode;
}

export type Outcome = Pick<HistoryEntry, 'elapsedMs' | 'rowCount' | 'errorCode'>;

const MAX_ENTRIES = 500;
const MAX_SQL_LENGTH = 50_000;
/** Of all entries together, to stay well inside the quota of `localStorage`. */
const MAX_TOTAL_LENGTH = 500_000;

const SHAPE = { id: 'string', sql: 'string', endedAt: 'number', elapsedMs: 'number' } as const;
const saved = stored(
  'history',
  1,
  (value): value is HistoryEntry[] => Array.isArray(value) && value.every((entry) => hasShape(entry, SHAPE)),
);

/** The statements that were run, newest first. Adding is cheap: drawing and saving happen in batches. */
export class QueryHistory {
  entries: HistoryEntry[];
  readonly #store: typeof saved;
  #pending: HistoryEntry[] = [];
  readonly #publish = debounce(() => this.#merge(), 100, 2000);

  constructor(
    isSaved: boolean = true,
    private readonly onclear?: () => void,
  ) {
    this.#store = isSaved ? saved : UNSAVED;
    this.entries = $state.raw(this.#store.read() ?? []);
  }

  add(sql: string, outcome: Outcome): void {
    const id = Math.random().toString(36).slice(2);
    const cut = sql.length > MAX_SQL_LENGTH;
    this.#pending.push({ id, sql: redactSecrets(sql.slice(0, MAX_SQL_LENGTH)), cut, endedAt: Date.now(), ...outcome });
    this.#publish.schedule();
  }

  clear(): void {
    this.#pending = [];
    this.entries = [];
    this.#store.write([]);
    this.onclear?.();
  }

  flush(): void {
    this.#publish.flush();
  }

  #merge(): void {
    // Storage also has what other browser tabs added, and memory has what storage refused.
    const older = [...this.entries, ...(this.#store.read() ?? [])].sort((a, b) => b.endedAt - a.endedAt);
    this.entries = newest([...this.#pending.reverse(), ...older]);
    this.#pending = [];
    this.#store.write(this.entries);
  }
}

/** The entries that fit, with only the latest run of a text that was run twice in a row. */
function newest(entries: HistoryEntry[]): HistoryEntry[] {
  const kept: HistoryEntry[] = [];
  let length = 0;
  for (const entry of entries) {
    if (entry.sql === kept.at(-1)?.sql || kept.some(({ id }) => id === entry.id)) continue;
    length += entry.sql.length;
    if (kept.length === MAX_ENTRIES || length > MAX_TOTAL_LENGTH) break;
    kept.push(entry);
  }
  return kept;
}
