import { delegatingIO } from './delegate';
import type { FileIO, IoContext } from './file-io';

function count(bytes: Uint8Array, context?: IoContext): Uint8Array {
  if (context?.meter) context.meter.bytesRead += bytes.length;
  return bytes;
}

/** Adds a local store's reads to the meter. HTTP counts for itself, as only it sees what crosses the wire. */
export function metered(io: FileIO): FileIO {
  return {
    ...delegatingIO((location) => [io, location]),
    read: async (location, context) => count(await io.read(location, context), context),
    readRange: async (location, start, end, context) =>
      count(await io.readRange(location, start, end, context), context),
    async readTail(location, length, lengthHint, context) {
      const tail = await io.readTail(location, length, lengthHint, context);
      count(tail.bytes, context);
      return tail;
    },
  };
}
