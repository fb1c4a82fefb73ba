import type { FileIO } from '../io/file-io';

/** The files that a piece of work has written, so that they can be deleted if it comes to nothing. */
export class WrittenFiles {
  /** Notes each write. */
  readonly io: FileIO;
  readonly #inner: FileIO;
  readonly #writes = new Map<string, Promise<void>>();
  #discarded = false;

  /** `claim` is awaited before each write. */
  constructor(inner: FileIO, claim?: (path: string) => Promise<void>) {
    this.#inner = inner;
    this.io = {
      read: (...args) => inner.read(...args),
      readRange: (...args) => inner.readRange(...args),
      readTail: (...args) => inner.readTail(...args),
      exists: (...args) => inner.exists(...args),
      list: (...args) => inner.list(...args),
      write: (location, bytes, context) => {
        // A writer that runs on after its sibling has failed must not leave a file behind.
        if (this.#discarded) return Promise.reject(new DOMException('The write was given up.', 'AbortError'));
        const write = Promise.resolve(claim?.(location)).then(() => inner.write(location, bytes, context));
        this.#writes.set(location, write);
        return write;
      },
      delete: async (location) => {
        await inner.delete(location);
        this.#writes.delete(location);
      },
    };
  }

  get paths(): string[] {
    return [...this.#writes.keys()];
  }

  /** Deletes the files, as far as it can: one that stays is only an orphan, and must not hide the first error. */
  async discard(): Promise<string[]> {
    this.#discarded = true;
    const { paths } = this;
    await Promise.allSettled(this.#writes.values());
    this.#writes.clear();
    await Promise.allSettled(paths.map((path) => this.#inner.delete(path)));
    return paths;
  }
}
