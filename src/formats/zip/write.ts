import { Zip, ZipPassThrough } from 'fflate';
import { formatBytes, formatCount } from '../../spec/amounts';
import { BergyError } from '../../spec/errors';

/** The limits of a zip without the 64-bit extension, less room for its headers. */
const MOST_ENTRIES = 0xffff - 1;
const MOST_BYTES = 3.5 * 2 ** 30;
const [EARLIEST_MS, LATEST_MS] = [Date.UTC(1980, 0, 3), Date.UTC(2099, 0)];

/** Refuses what would not fit, before the work of reading it. */
export function checkZipSize(entries: number, bytes: number): void {
  if (entries <= MOST_ENTRIES && bytes <= MOST_BYTES) return;
  const limit = `${formatCount(MOST_ENTRIES)} files and ${formatBytes(MOST_BYTES)}`;
  throw new BergyError('LIMIT', `A zip that Bergy writes holds at most ${limit}.`, {
    hint: 'Compact the table and expire its old snapshots, or copy it with rewrite_table_path.',
  });
}

/** Stores files as they are, since a table's files are compressed already. The browser keeps a large Blob on disk. */
export class ZipWriter {
  readonly #parts: Blob[] = [];
  readonly #zip = new Zip((error, chunk) => {
    if (error) throw error;
    this.#parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  });
  #entries = 0;
  #bytes = 0;

  constructor(private readonly nowMs: number) {}

  add(path: string, bytes: Uint8Array): void {
    checkZipSize(++this.#entries, (this.#bytes += bytes.length));
    const entry = new ZipPassThrough(path);
    entry.mtime = Math.min(Math.max(this.nowMs, EARLIEST_MS), LATEST_MS);
    this.#zip.add(entry);
    entry.push(bytes, true);
  }

  finish(): Blob {
    this.#zip.end();
    return new Blob(this.#parts, { type: 'application/zip' });
  }
}
