// One warehouse's storage, and tabs whose every call to it waits for its turn.
import { MemoryPointerStore, type PointerStore } from '../../../src/catalog/local/store';
import type { FileIO } from '../../../src/io/file-io';
import { MemoryIO } from '../../../src/io/memory';
import { type Claims, memoryClaims } from '../../../src/runtime/claims';
import type { LocalStorage } from '../../../src/session/warehouse';

export interface Call {
  readonly name: keyof FileIO | keyof PointerStore | keyof Claims;
  readonly target: string;
  /** Does what was asked. */
  perform(): Promise<unknown>;
  /** Leaves the start of a file, as a write does that is cut short. */
  tear?(): Promise<void>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export const changesStorage = ({ name }: Pick<Call, 'name'>) => ['write', 'delete', 'swap'].includes(name);
export const isClaim = ({ name }: Pick<Call, 'name'>) => name === 'hold' || name === 'held';

export class Storage {
  readonly io = new MemoryIO();
  readonly pointers = new MemoryPointerStore();
  readonly claims = memoryClaims();

  /** What is on disk, without the claims of live tabs. */
  copy() {
    const copy = new Storage();
    for (const [location, bytes] of this.io.files) copy.io.files.set(location, bytes);
    for (const [key, value] of this.pointers.values) copy.pointers.values.set(key, value);
    return copy;
  }

  /** The same storage, whose calls do nothing until `queue`'s owner answers them. */
  behind(queue: (call: Call) => void): Omit<LocalStorage, 'id'> {
    const { io } = this;
    const gated = (store: any, ...names: Call['name'][]): any =>
      Object.fromEntries(
        names.map((name) => [
          name,
          (...args: any[]) =>
            new Promise((resolve, reject) =>
              queue({
                name,
                target: name === 'swap' ? args[0][0].key : (args[0] ?? ''),
                perform: () => store[name](...args),
                tear: name === 'write' ? () => io.write(args[0], args[1].slice(0, args[1].length >> 1)) : undefined,
                resolve,
                reject,
              }),
            ),
        ]),
      );
    return {
      files: gated(io, 'read', 'readRange', 'readTail', 'exists', 'write', 'delete', 'list', 'inventory'),
      pointers: gated(this.pointers, 'get', 'all', 'swap'),
      claims: gated(this.claims, 'hold', 'held'),
    };
  }
}
