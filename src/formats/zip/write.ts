// Writes a zip as a stream. fflate cannot write Zip64, without which a zip ends at 65,535 files and 4 GiB.
import { formatBytes, formatCount } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import { BergyError } from '../../spec/errors';
import { crc32 } from '../compression/crc32';
import { LARGEST_ENTRY, MOST_ENTRIES, SIGNATURES, STORED, TOO_LARGE } from './layout';

const [EARLIEST_MS, LATEST_MS] = [Date.UTC(1980, 0, 3), Date.UTC(2099, 0)];
const [PLAIN_VERSION, ZIP64_VERSION] = [20, 45];
const UTF8_NAMES = 0x800;
const MOST_PLAIN_ENTRIES = 0xffff;

export interface ZipSink {
  write(bytes: Uint8Array<ArrayBuffer>): Promise<void>;
}

/** The browser keeps a large Blob on disk. */
export class BlobSink implements ZipSink {
  #parts: Blob[] = [];

  async write(bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    this.#parts.push(new Blob([bytes]));
  }

  async abort(): Promise<void> {
    this.#parts = [];
  }

  blob(): Blob {
    return new Blob(this.#parts, { type: 'application/zip' });
  }
}

/** Refuses what Bergy could not open again. */
export function checkZipSize(entries: number, entryBytes: number = 0): void {
  if (entries <= MOST_ENTRIES && entryBytes <= LARGEST_ENTRY) return;
  const limit = `${formatCount(MOST_ENTRIES)} files, each of ${formatBytes(LARGEST_ENTRY)} at most`;
  throw new BergyError('LIMIT', `A zip that Bergy writes holds up to ${limit}.`, {
    hint: 'Compact large tables and expire their old snapshots, or copy them with rewrite_table_path.',
  });
}

type Field = readonly [bytes: 2 | 4 | 8, value: number] | Uint8Array;

function pack(fields: readonly Field[]): Uint8Array<ArrayBuffer> {
  const lengthOf = (field: Field): number => (field instanceof Uint8Array ? field.length : field[0]);
  const bytes = new Uint8Array(sumOf(fields, (field) => lengthOf(field)));
  let at = 0;
  for (const field of fields) {
    if (field instanceof Uint8Array) bytes.set(field, at);
    else for (let i = 0; i < field[0]; i++) bytes[at + i] = Math.floor(field[1] / 256 ** i) % 256;
    at += lengthOf(field);
  }
  return bytes;
}

/** MS-DOS's date and time, which are local. */
function dosTime(ms: number): number {
  const at = new Date(Math.min(Math.max(ms, EARLIEST_MS), LATEST_MS));
  const date = ((at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate();
  return date * 0x10000 + ((at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1));
}

/** Stores files as they are, since a table's files are compressed already. Await each call before the next. */
export class ZipWriter {
  readonly #directory: Uint8Array[] = [];
  #offset = 0;

  constructor(
    private readonly sink: ZipSink,
    private readonly nowMs: number,
  ) {}

  async add(path: string, bytes: Uint8Array): Promise<void> {
    checkZipSize(this.#directory.length + 1, bytes.length);
    const name = new TextEncoder().encode(path);
    const isFar = this.#offset >= TOO_LARGE;
    const version: Field = [2, isFar ? ZIP64_VERSION : PLAIN_VERSION];
    // prettier-ignore
    const common = pack([
      version, [2, UTF8_NAMES], [2, STORED], [4, dosTime(this.nowMs)], [4, crc32(bytes)],
      [4, bytes.length], [4, bytes.length], [2, name.length],
    ]);
    // prettier-ignore
    const extra = pack(isFar ? [[2, 1], [2, 8], [8, this.#offset]] : []);
    // The zeros are the comment's length, the disk and the attributes.
    // prettier-ignore
    this.#directory.push(pack([
      [4, SIGNATURES.central], version, common, [2, extra.length], new Uint8Array(10),
      [4, Math.min(this.#offset, TOO_LARGE)], name, extra,
    ]));
    await this.#write(pack([[4, SIGNATURES.local], common, [2, 0], name]));
    await this.#write(bytes as Uint8Array<ArrayBuffer>);
  }

  /** Gives the zip's length. */
  async finish(): Promise<number> {
    const [start, count, directory] = [this.#offset, this.#directory.length, pack(this.#directory)];
    await this.#write(directory);
    if (count >= MOST_PLAIN_ENTRIES || this.#offset >= TOO_LARGE) {
      // prettier-ignore
      await this.#write(pack([
        [4, SIGNATURES.end64], [8, 44], [2, ZIP64_VERSION], [2, ZIP64_VERSION], [8, 0],
        [8, count], [8, count], [8, directory.length], [8, start],
        [4, SIGNATURES.locator], [4, 0], [8, this.#offset], [4, 1],
      ]));
    }
    const entries: Field = [2, Math.min(count, MOST_PLAIN_ENTRIES)];
    // prettier-ignore
    await this.#write(pack([
      [4, SIGNATURES.end], [4, 0], entries, entries, [4, directory.length], [4, Math.min(start, TOO_LARGE)], [2, 0],
    ]));
    return this.#offset;
  }

  #write(bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    this.#offset += bytes.length;
    return this.sink.write(bytes);
  }
}
