import type { FileIO } from '../../io/file-io';
import type { Room } from '../../io/room';
import type { Entries } from './entries';

/** What holds a warehouse's files. */
export type Backend = 'opfs' | 'indexeddb' | 'memory';

/** The local catalog as it is stored, for work on all of it at once. */
export interface StoredWarehouse {
  readonly id: string;
  /** The folder of all its files, with a slash at its end. */
  readonly root: string;
  readonly io: FileIO;
  readonly entries: Entries;
  /** Both are absent where it was made to live in memory. */
  readonly backend?: Promise<Backend>;
  readonly room?: Room;
}
