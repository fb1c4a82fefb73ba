// Bytes that outlive the page, up to a total size. It is only a cache, so no failure of it is an error.
import { createStore, delMany, get, keys, setMany } from 'idb-keyval';
import { sumOf } from '../spec/collections';

/** Where the entries lie. Other tabs use it too. */
export interface Shelf {
  names(): Promise<string[]>;
  get(name: string): Promise<Uint8Array | undefined>;
  put(entries: [name: string, bytes: Uint8Array][]): Promise<void>;
  remove(names: string[]): Promise<void>;
}

export function indexedDbShelf(database: string): Shelf {
  const store = createStore(database, 'parts');
  return {
    names: () => keys<string>(store),
    get: (name) => get<Uint8Array>(name, store),
    put: (entries) => setMany(entries, store),
    remove: (names) => delMany(names, store),
  };
}

/** A name tells all that eviction needs, so that no entry has to be read for it. */
interface Slot {
  readonly name: string;
  readonly turn: number;
  readonly size: number;
  readonly key: string;
}

/** The least that an entry counts for, which bounds their number. */
const LEAST_BYTES = 16 * 1024;
/** Reads beyond this, that come faster than they are stored, are not kept. */
const MOST_WAITING_BYTES = 64 * 2 ** 20;

function slotOf(name: string): Slot {
  const [turn, size] = name.split(' ', 2);
  return { name, turn: Number(turn), size: Number(size), key: name.slice(turn.length + size.length + 2) };
}

/** The entries that were stored first go first. */
export class DiskCache {
  #slots = new Map<string, Slot>();
  readonly #waiting = new Map<string, Uint8Array>();
  #waitingBytes = 0;
  #asked = 0;
  #opened: Promise<unknown> | undefined;
  #work: Promise<unknown> = Promise.resolve();

  /** Entries wait for a `pause` in which none is asked for, so that storing them slows no scan. */
  constructor(
    private readonly shelf: Shelf,
    private readonly capacity: () => Promise<number>,
    private readonly pause: () => Promise<void>,
  ) {}

  async get(key: string): Promise<Uint8Array | undefined> {
    this.#asked++;
    await (this.#opened ??= this.#inTurn(() => this.#survey()));
    const slot = this.#slots.get(key);
    return this.#waiting.get(key) ?? (slot && this.shelf.get(slot.name).catch(() => undefined));
  }

  set(key: string, bytes: Uint8Array): void {
    if (this.#waiting.has(key) || this.#waitingBytes + bytes.length > MOST_WAITING_BYTES) return;
    if (this.#waiting.size === 0) void this.#quiet().then(() => this.#inTurn(() => this.#store()));
    this.#waiting.set(key, bytes);
    this.#waitingBytes += bytes.length;
  }

  async deleteWhere(matches: (key: string) => boolean): Promise<void> {
    this.#take(matches);
    await this.#inTurn(async () => this.#remove((await this.#survey()).filter(({ key }) => matches(key))));
  }

  async size(): Promise<number> {
    const names = await this.shelf.names().catch(() => []);
    return sumOf(names, (name) => slotOf(name).size);
  }

  async #quiet(): Promise<void> {
    for (let seen = -1; seen !== this.#asked;) {
      seen = this.#asked;
      await this.pause();
    }
  }

  #inTurn(work: () => Promise<unknown>): Promise<unknown> {
    return (this.#work = this.#work.then(work).catch(() => {}));
  }

  #take(matches: (key: string) => boolean): [string, Uint8Array][] {
    const taken = [...this.#waiting].filter(([key]) => matches(key));
    for (const [key, bytes] of taken) {
      this.#waiting.delete(key);
      this.#waitingBytes -= bytes.length;
    }
    return taken;
  }

  /** Oldest first. */
  async #survey(): Promise<Slot[]> {
    const slots = (await this.shelf.names()).map(slotOf).sort((a, b) => a.turn - b.turn);
    this.#slots = new Map(slots.map((slot) => [slot.key, slot]));
    return slots;
  }

  async #remove(slots: readonly Slot[]): Promise<void> {
    for (const { key } of slots) this.#slots.delete(key);
    await this.shelf.remove(slots.map(({ name }) => name));
  }

  async #store(): Promise<void> {
    const batch = new Map(this.#take(() => true));
    const stored = await this.#survey();
    const turn = (stored.at(-1)?.turn ?? 0) + 1;
    const fresh = [...batch].map(([key, { length }]) => slotOf(`${turn} ${Math.max(length, LEAST_BYTES)} ${key}`));
    let room = await this.capacity();
    const kept = new Set([...stored, ...fresh].reverse().filter(({ size }) => (room -= size) >= 0));
    await this.#remove(stored.filter((slot) => !kept.has(slot)));
    const added = fresh.filter((slot) => kept.has(slot));
    await this.shelf.put(added.map(({ name, key }) => [name, batch.get(key)!]));
    for (const slot of added) this.#slots.set(slot.key, slot);
  }
}
