import { delegatingIO } from './delegate';
import type { FileIO, IoContext, Tail } from './file-io';
import type { LoggedRequest, Outcome } from '../runtime/request-log';

function via<T>(
  context: IoContext | undefined,
  operation: LoggedRequest['operation'],
  location: string,
  send: () => Promise<T>,
  measure?: (result: T) => Outcome,
): Promise<T> {
  return context?.log ? context.log.record(operation, location, send, measure) : send();
}

/** Records each call in the log that its context carries. */
export function logged(io: FileIO): FileIO {
  const plain = delegatingIO((location) => [io, location]);
  return {
    ...plain,
    read(at, context) {
      const measure = (bytes: Uint8Array): Outcome => ({ bytes: bytes.length });
      return via(context, 'read', at, () => io.read(at, context), measure);
    },
    readRange(at, start, end, context) {
      const measure = (): Outcome => ({ bytes: end - start, range: { start, end } });
      return via(context, 'range', at, () => io.readRange(at, start, end, context), measure);
    },
    readTail(at, count, hint, context) {
      const measure = ({ bytes, length }: Tail): Outcome => ({
        bytes: bytes.length,
        range: { start: length - bytes.length, end: length },
      });
      return via(context, 'tail', at, () => io.readTail(at, count, hint, context), measure);
    },
    exists: (at, context) =>
      via(
        context,
        'exists',
        at,
        () => io.exists(at, context),
        (found) => ({ bytes: 0, found }),
      ),
    list: (at, context) => via(context, 'list', at, () => io.list(at, context)),
    children: (at, context) => via(context, 'list', at, () => plain.children!(at, context)),
    inventory: (at, context) => via(context, 'list', at, () => plain.inventory!(at, context)),
    write(at, bytes, context) {
      const outcome = { bytes: bytes.length };
      const measure = (): Outcome => outcome;
      return via(context, 'write', at, () => io.write(at, bytes, context), measure);
    },
  };
}
