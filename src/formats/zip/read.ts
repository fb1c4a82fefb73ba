// A zip's directory, read from its end, so that an entry is inflated only when it is needed.
import { Inflate, strFromU8 } from 'fflate';
import { formatBytes, formatCount } from '../../spec/amounts';
import { BergyError } from '../../spec/errors';
import { crc32 } from '../compression/crc32';
import { DEFLATED, LARGEST_ENTRY, MOST_ENTRIES, SIGNATURES, STORED, TOO_LARGE } from './layout';

export interface ZipEntry {
  /** It never leads out of the zip. */
  readonly path: string;
  readonly size: number;
  read(): Promise<Uint8Array>;
}

export interface ZipSource {
  readonly size: number;
  read(start: number, end: number): Promise<Uint8Array>;
}

export function blobSource(blob: Blob): ZipSource {
  return { size: blob.size, read: async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()) };
}

const LARGEST_DIRECTORY = 256 * 2 ** 20;
/** Deflate shrinks no further than this. */
const BEST_RATIO = 1032;
/** So one slice inflates to 17 MB at most. */
const SLICE_BYTES = 16 * 1024;

const LENGTHS = { local: 30, central: 46, end: 22, end64: 56, locator: 20, comment: 0xffff };

class Part {
  private readonly view: DataView;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  u16(at: number): number {
    return this.view.getUint16(at, true);
  }

  u32(at: number): number {
    return this.view.getUint32(at, true);
  }

  u64(at: number): number {
    return Number(this.view.getBigUint64(at, true));
  }
}

class Zip {
  /** Of the entries so far. */
  private unpackedBytes = 0;
  private packedBytes = 0;

  constructor(
    private readonly source: ZipSource,
    private readonly name: string,
    private readonly quota: number,
  ) {}

  async entries(): Promise<ZipEntry[]> {
    const [count, start, length] = await this.findDirectory();
    if (count > MOST_ENTRIES) {
      throw this.tooLarge(`has ${formatCount(count)} entries, and Bergy opens ${formatCount(MOST_ENTRIES)} at most`);
    }
    if (length > LARGEST_DIRECTORY) throw this.tooLarge(`has a directory of ${formatBytes(length)}`);
    const directory = await this.part(start, length);
    const entries = new Map<string, ZipEntry>();
    let at = 0;
    for (let i = 0; i < count; i++) {
      if (at + LENGTHS.central > length || directory.u32(at) !== SIGNATURES.central) throw this.damaged();
      const end = at + LENGTHS.central + directory.u16(at + 28) + directory.u16(at + 30) + directory.u16(at + 32);
      if (end > length) throw this.damaged();
      const entry = this.entry(new Part(directory.bytes.subarray(at, end)));
      if (entry && entries.has(entry.path)) throw this.damaged(`it has two entries named ${entry.path}`);
      if (entry) entries.set(entry.path, entry);
      at = end;
    }
    if (at !== length) throw this.damaged('its directory is not as long as its entries');
    if (this.unpackedBytes > this.quota) {
      const [size, quota] = [this.unpackedBytes, this.quota].map(formatBytes);
      throw this.tooLarge(`unpacks to ${size}, and this site's storage holds ${quota}`);
    }
    // Entries that share their bytes unpack to any size.
    if (this.packedBytes > this.source.size) throw this.tooLarge('lists more bytes than it has');
    return [...entries.values()];
  }

  private async findDirectory(): Promise<[count: number, start: number, length: number]> {
    const length = Math.min(this.source.size, LENGTHS.locator + LENGTHS.end + LENGTHS.comment);
    const tail = await this.part(this.source.size - length, length);
    let at = length - LENGTHS.end;
    while (at >= 0 && tail.u32(at) !== SIGNATURES.end) at--;
    if (at < 0) throw this.damaged('it is no zip, or was cut short');
    const locator = at - LENGTHS.locator;
    if (locator < 0 || tail.u32(locator) !== SIGNATURES.locator) {
      return [tail.u16(at + 10), tail.u32(at + 16), tail.u32(at + 12)];
    }
    const end = await this.part(tail.u64(locator + 8), LENGTHS.end64);
    if (end.u32(0) !== SIGNATURES.end64) throw this.damaged();
    return [end.u64(32), end.u64(48), end.u64(40)];
  }

  /** Undefined for a folder. */
  private entry(header: Part): ZipEntry | undefined {
    const nameEnd = LENGTHS.central + header.u16(28);
    const name = strFromU8(header.bytes.subarray(LENGTHS.central, nameEnd)).replaceAll('\\', '/');
    if (/^(\/|[a-z]:\/)|(^|\/)\.\.(\/|$)/i.test(name)) throw this.damaged(`its entry ${name} leads out of it`);
    const segments = name.split('/').filter((segment) => segment !== '' && segment !== '.');
    if (name.endsWith('/') || segments.length === 0) return undefined;
    const path = segments.join('/');

    const extraEnd = nameEnd + header.u16(30);
    let extra = nameEnd;
    while (extra + 4 <= extraEnd && header.u16(extra) !== 1) extra += 4 + header.u16(extra + 2);
    let next = extra + 4;
    const [size, packedSize, offset] = [24, 20, 42].map((at) => {
      if (header.u32(at) !== TOO_LARGE) return header.u32(at);
      if ((next += 8) > extraEnd) throw this.damaged();
      return header.u64(next - 8);
    });
    this.unpackedBytes += size;
    this.packedBytes += packedSize;
    const [isEncrypted, method, checksum] = [header.u16(8) & 1, header.u16(10), header.u32(16)];

    const read = async (): Promise<Uint8Array> => {
      if (isEncrypted || (method !== STORED && method !== DEFLATED)) {
        const how = isEncrypted ? 'encrypted' : `compressed with method ${method}`;
        throw new BergyError('UNSUPPORTED', `In ${this.name}, ${path} is ${how}.`, { hint: UNPACK });
      }
      if (Math.max(size, packedSize) > LARGEST_ENTRY) {
        throw this.tooLarge(`holds ${path}, which is larger than ${formatBytes(LARGEST_ENTRY)}`);
      }
      const local = await this.part(offset, LENGTHS.local);
      if (local.u32(0) !== SIGNATURES.local) throw this.damaged(`${path} is not where its directory says`);
      const { bytes: packed } = await this.part(offset + LENGTHS.local + local.u16(26) + local.u16(28), packedSize);
      const bytes = method === STORED ? packed : inflate(packed, size);
      if (bytes === 'larger') throw this.tooLarge(`holds ${path}, which unpacks to more than it says`);
      if (bytes?.length !== size || crc32(bytes) !== checksum) throw this.damaged(`${path} fails its checksum`);
      return bytes;
    };
    return { path, size, read };
  }

  private async part(start: number, length: number): Promise<Part> {
    if (start + length > this.source.size) throw this.damaged('it was cut short');
    return new Part(await this.source.read(start, start + length));
  }

  private damaged(how: string = 'its directory cannot be read'): BergyError {
    return new BergyError('CORRUPT', `${this.name} cannot be opened: ${how}.`, { location: this.name });
  }

  private tooLarge(how: string): BergyError {
    return new BergyError('LIMIT', `${this.name} ${how}.`, { location: this.name, hint: UNPACK });
  }
}

const UNPACK = 'Unpack the zip, and open the folder.';

/** Undefined for a damaged stream. It stops as soon as the stream outgrows the size on record. */
function inflate(packed: Uint8Array, size: number): Uint8Array | 'larger' | undefined {
  if (size > packed.length * BEST_RATIO) return undefined;
  const bytes = new Uint8Array(size);
  let length = 0;
  const stream = new Inflate((chunk) => {
    if (length + chunk.length <= size) bytes.set(chunk, length);
    length += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length && length <= size; at += SLICE_BYTES)
      stream.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
  } catch {
    return undefined;
  }
  return length > size ? 'larger' : bytes.subarray(0, length);
}

/** The files of a zip. `name` is for errors, and `quota` is the most bytes that they may unpack to. */
export function readZip(source: ZipSource, name: string, quota: number): Promise<ZipEntry[]> {
  return new Zip(source, name, quota).entries();
}
