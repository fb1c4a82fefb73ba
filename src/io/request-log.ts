// What a statement asked its stores for, and when.
import { toBergyError, type ErrorData } from '../spec/errors';
import { delegatingIO } from './delegate';
import type { FileIO, IoContext } from './file-io';

export interface LoggedRequest {
  operation: 'read' | 'range' | 'tail' | 'exists' | 'list' | 'write';
  location: string;
  /** Of a ranged read: up to, but not including, `end`. */
  range?: { start: number; end: number };
  /** Read or written. */
  bytes: number;
  /** From the start of the statement. */
  startMs: number;
  /** Absent while it is in flight. */
  endMs?: number;
  error?: ErrorData;
}

type Outcome = Pick<LoggedRequest, 'bytes' | 'range'>;

export class RequestLog {
  readonly requests: LoggedRequest[] = [];
  private readonly origin = performance.now();

  async record<T>(
    operation: LoggedRequest['operation'],
    location: string,
    send: () => Promise<T>,
    measure?: (result: T) => Outcome,
  ): Promise<T> {
    const request: LoggedRequest = { operation, location, bytes: 0, startMs: performance.now() - this.origin };
    this.requests.push(request);
    try {
      const result = await send();
      Object.assign(request, measure?.(result));
      return result;
    } catch (error) {
      request.error = toBergyError(error).toData();
      throw error;
    } finally {
      request.endMs = performance.now() - this.origin;
    }
  }
}

/** Records each call whose meter has a log. */
export function logged(io: FileIO): FileIO {
  const via = <T>(
    context: IoContext | undefined,
    ...call: Parameters<typeof RequestLog.prototype.record<T>>
  ): Promise<T> => {
    const log = context?.meter && logs.get(context.meter);
    return log ? log.record(...call) : call[2]();
  };
  return {
    ...delegatingIO((location) => [io, location]),
    read: (at, context) =>
      via(
        context,
        'read',
        at,
        () => io.read(at, context),
        (bytes) => ({ bytes: bytes.length }),
      ),
    readRange: (at, start, end, context) =>
      via(
        context,
        'range',
        at,
        () => io.readRange(at, start, end, context),
        () => ({ bytes: end - start, range: { start, end } }),
      ),
    readTail: (at, count, hint, context) =>
      via(
        context,
        'tail',
        at,
        () => io.readTail(at, count, hint, context),
        ({ bytes, length }) => ({
          bytes: bytes.length,
          range: { start: length - bytes.length, end: length },
        }),
      ),
    exists: (at, context) => via(context, 'exists', at, () => io.exists(at, context)),
    list: (at, context) => via(context, 'list', at, () => io.list(at, context)),
    write(at, bytes, context) {
      const { length } = bytes;
      return via(
        context,
        'write',
        at,
        () => io.write(at, bytes, context),
        () => ({ bytes: length }),
      );
    },
  };
}

/** Every read carries its statement's meter, which has to stay plain data. */
const logs = new WeakMap<object, RequestLog>();

/** Starts to log the requests that are counted by this meter. */
export function logRequests(meter: NonNullable<IoContext['meter']>): RequestLog {
  const log = new RequestLog();
  logs.set(meter, log);
  return log;
}
