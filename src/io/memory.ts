import { checkRange, fileNotFound } from './errors';
import type { FileIO, IoContext, ListedFile, Tail } from './file-io';
import { asFolder } from './location';

/** Files in a map, under any location. Bytes are copied on the way in and out. */
export class MemoryIO implements FileIO {
  readonly files: Map<string, Uint8Array> = new Map();
  /** By content, so that a file keeps its time in a copy of `files`. */
  private static readonly times = new WeakMap<Uint8Array, number>();

  async read(location: string, context?: IoContext): Promise<Uint8Array> {
    return this.open(location, context).slice();
  }

  async readRange(location: string, start: number, end: number, context?: IoContext): Promise<Uint8Array> {
    const file = this.open(location, context);
    checkRange(location, start, end, file.length);
    return file.slice(start, end);
  }

  async readTail(location: string, count: number, _lengthHint: number, context?: IoContext): Promise<Tail> {
    const file = this.open(location, context);
    return { bytes: file.slice(Math.max(0, file.length - count)), length: file.length };
  }

  async exists(location: string): Promise<boolean> {
    return this.files.has(location);
  }

  async write(location: string, bytes: Uint8Array, context?: IoContext): Promise<void> {
    context?.signal?.throwIfAborted();
    this.put(location, bytes, context);
  }

  async create(location: string, bytes: Uint8Array): Promise<boolean> {
    if (this.files.has(location)) return false;
    this.put(location, bytes);
    return true;
  }

  async delete(location: string): Promise<void> {
    this.files.delete(location);
  }

  async list(folder: string): Promise<string[]> {
    return [...this.files.keys()].filter((location) => location.startsWith(asFolder(folder))).sort();
  }

  async inventory(folder: string): Promise<ListedFile[]> {
    return (await this.list(folder)).flatMap((location) => {
      const file = this.files.get(location);
      return file ? { location, size: file.length, modifiedMs: MemoryIO.times.get(file) } : [];
    });
  }

  private put(location: string, bytes: Uint8Array, context?: IoContext): void {
    const file = new Uint8Array(bytes);
    MemoryIO.times.set(file, (context?.clock ?? Date).now());
    this.files.set(location, file);
  }

  private open(location: string, context?: IoContext): Uint8Array {
    context?.signal?.throwIfAborted();
    const file = this.files.get(location);
    if (!file) throw fileNotFound(location);
    return file;
  }
}
