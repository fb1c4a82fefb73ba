import type { Job } from '../runtime/job';

export interface IoContext extends Partial<Pick<Job, 'signal' | 'meter' | 'log' | 'clock'>> {
  /** Says that the file never changes, and whose it is. A table's `io` sets it. */
  readonly identity?: string;
  /** Asks the store itself, whatever is cached. */
  readonly uncached?: boolean;
  /** Roughly all the bytes of the scan that this read is part of. */
  readonly scanBytes?: number;
}

/** The names directly in a folder, as literal text. */
export interface Children {
  readonly folders: readonly string[];
  readonly files: readonly string[];
}

/** A file in a listing. What the store does not tell is undefined. */
export interface ListedFile {
  readonly location: string;
  readonly size?: number;
  /** Local stores take it from the writer's clock. */
  readonly modifiedMs?: number;
}

/** The end of a file, and the file's true length. */
export interface Tail {
  readonly bytes: Uint8Array;
  readonly length: number;
}

/**
 * The one seam for bytes. A missing file rejects with `NOT_FOUND`, and every error names the location.
 * Returned bytes belong to the caller, who may transfer their buffer.
 */
export interface FileIO {
  read(location: string, context?: IoContext): Promise<Uint8Array>;
  /** Reads from `start` up to, but not including, `end`. A short read rejects. */
  readRange(location: string, start: number, end: number, context?: IoContext): Promise<Uint8Array>;
  /** Reads at least the last `count` bytes, or all of a shorter file. `lengthHint` saves a request, and may be wrong. */
  readTail(location: string, count: number, lengthHint: number, context?: IoContext): Promise<Tail>;
  exists(location: string, context?: IoContext): Promise<boolean>;
  /** Resolves once the file is durable. */
  write(location: string, bytes: Uint8Array, context?: IoContext): Promise<void>;
  /** Writes a file atomically unless it exists, and says whether it did. Only some stores can. */
  create?(location: string, bytes: Uint8Array): Promise<boolean>;
  /** Deleting a missing file succeeds. */
  delete(location: string): Promise<void>;
  /** Every file below a folder, at any depth. Rejects with `UNSUPPORTED` where the store cannot list. */
  list(folder: string, context?: IoContext): Promise<string[]>;
  /** The same files, with their sizes and times. */
  inventory?(folder: string, context?: IoContext): Promise<ListedFile[]>;
  /** One level, where that is cheaper than `list`. Call it through `childrenOf`. */
  children?(folder: string, context?: IoContext): Promise<Children>;
  /** Whether the user gave an endpoint or credentials for a location's store, so that a table's paths may lead there. */
  serves?(location: string): Promise<boolean>;
}
