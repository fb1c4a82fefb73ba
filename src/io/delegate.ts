import { BergyError } from '../spec/errors';
import { childrenOf } from './children';
import type { FileIO } from './file-io';

type Target = readonly [io: FileIO, location: string];

/** A FileIO that hands each call to the store, and the location there, that `route` picks. `route` may throw. */
export function delegatingIO(route: (location: string) => Target | Promise<Target>): FileIO {
  const via = async <T>(location: string, call: (io: FileIO, location: string) => Promise<T>): Promise<T> =>
    call(...(await route(location)));
  return {
    read: (location, context) => via(location, (io, at) => io.read(at, context)),
    readRange: (location, start, end, context) => via(location, (io, at) => io.readRange(at, start, end, context)),
    readTail: (location, count, hint, context) => via(location, (io, at) => io.readTail(at, count, hint, context)),
    exists: (location, context) => via(location, (io, at) => io.exists(at, context)),
    write: (location, bytes, context) => via(location, (io, at) => io.write(at, bytes, context)),
    create: (location, bytes) =>
      via(location, async (io, at) => {
        if (io.create) return io.create(at, bytes);
        throw new BergyError('UNSUPPORTED', `The store of ${at} cannot create a file atomically.`, { location: at });
      }),
    delete: (location) => via(location, (io, at) => io.delete(at)),
    list: (folder, context) => via(folder, (io, at) => io.list(at, context)),
    inventory: (folder, context) =>
      via(folder, async (io, at) => {
        if (io.inventory) return io.inventory(at, context);
        throw new BergyError('UNSUPPORTED', `The store of ${at} cannot list files with their times.`, { location: at });
      }),
    children: (folder, context) => via(folder, (io, at) => childrenOf(io, at, context)),
    serves: (location) => via(location, async (io, at) => (await io.serves?.(at)) ?? false),
  };
}
