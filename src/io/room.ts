// Freeing space starts with a write: a new metadata file, or a shorter directory. So a little is always held back.
import { isStorageFull } from './errors';
import { clearDiskCache } from './file-cache';
import type { FileIO } from './file-io';

/** No warehouse's id starts with a dot. */
const RESERVE = 'bergy://.reserve/';
/** In pieces, so that as much of it comes back as there is room for. */
const PIECES = Array.from({ length: 8 }, (_, i) => RESERVE + i);
const PIECE_BYTES = 256 * 1024;
const MOST_RANDOM_BYTES = 65_536;

/** A store cannot compress it. */
function noise(): Uint8Array {
  const bytes = new Uint8Array(PIECE_BYTES);
  for (let at = 0; at < bytes.length; at += MOST_RANDOM_BYTES)
    crypto.getRandomValues(bytes.subarray(at, at + MOST_RANDOM_BYTES));
  return bytes;
}

/** What gives way when the storage is full: the cache for any write, and the reserve for one that frees space. */
export class Room {
  #freeing = 0;
  #hasWritten = false;

  /** The reserve is laid after the first write and `pause`, so that it delays neither. */
  constructor(
    private readonly files: FileIO,
    private readonly pause: () => Promise<void>,
  ) {}

  /** `write` must change nothing when it fails. */
  async attempt<T>(write: () => Promise<T>): Promise<T> {
    const after = (giveWay: () => Promise<void>) => async (error: unknown) => {
      if (!isStorageFull(error)) throw error;
      await giveWay();
      return write();
    };
    const written = write().catch(after(clearDiskCache));
    const result = await (this.#freeing > 0 ? written.catch(after(() => this.#release())) : written);
    if (!this.#hasWritten) void this.pause().then(() => this.#reserve());
    this.#hasWritten = true;
    return result;
  }

  /** Runs work that may use the reserve, which then has the first claim to what was freed. */
  async freeing<T>(work: () => Promise<T>): Promise<T> {
    this.#freeing++;
    try {
      return await work();
    } finally {
      this.#freeing--;
      await this.#reserve();
    }
  }

  async #release(): Promise<void> {
    await Promise.allSettled(PIECES.map((piece) => this.files.delete(piece)));
  }

  async #reserve(): Promise<void> {
    try {
      const listed = await this.files.inventory!(RESERVE);
      const whole = new Set(listed.flatMap(({ location, size }) => (size === PIECE_BYTES ? location : [])));
      for (const piece of PIECES) if (!whole.has(piece) && this.#freeing === 0) await this.files.write(piece, noise());
    } catch {
      // There is no room for more, or another tab is at it.
    }
  }
}
