// What a statement asked its stores for, and when.
import { toBergyError, type ErrorData } from '../spec/errors';
import { hideUrlSecrets } from '../spec/url-secrets';

export interface LoggedRequest {
  /** A request to a catalog goes by its HTTP method. */
  operation: 'read' | 'range' | 'tail' | 'exists' | 'list' | 'write' | 'GET' | 'HEAD' | 'POST' | 'DELETE';
  location: string;
  /** Of a ranged read: up to, but not including, `end`. */
  range?: { start: number; end: number };
  /** Read or written. */
  bytes: number;
  /** From the start of the statement. */
  startMs: number;
  /** Absent while it is in flight. */
  endMs?: number;
  /** Of a catalog's reply. */
  status?: number;
  /** Whether `exists` found the file. */
  found?: boolean;
  error?: ErrorData;
}

export type Outcome = Pick<LoggedRequest, 'bytes' | 'range' | 'status' | 'found'>;

export class RequestLog {
  readonly requests: LoggedRequest[] = [];
  private readonly origin: number;

  /** A log with a parent records a part of its work, and the parent gets those requests too. */
  constructor(private readonly parent?: RequestLog) {
    this.origin = parent?.origin ?? performance.now();
  }

  private add(request: LoggedRequest): void {
    this.requests.push(request);
    this.parent?.add(request);
  }

  async record<T>(
    operation: LoggedRequest['operation'],
    location: string,
    send: () => Promise<T>,
    measure?: (result: T) => Outcome,
  ): Promise<T> {
    const startMs = performance.now() - this.origin;
    const request: LoggedRequest = { operation, location: hideUrlSecrets(location), bytes: 0, startMs };
    this.add(request);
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
