import { wrap, type Endpoint, type Remote } from 'comlink';
import { BergyError } from '../spec/errors';
import './wire';

/** As much of a `Worker` as supervision needs. */
export interface WorkerHandle extends Endpoint {
  terminate(): void;
}

/** A worker whose calls always settle. Comlink alone leaves a call to a dead worker waiting for ever. */
export class Supervised<Api> {
  private readonly remote: Remote<Api>;
  private readonly pending = new Set<(reason: unknown) => void>();
  private ending?: { reason: unknown };

  constructor(private readonly worker: WorkerHandle) {
    this.remote = wrap<Api>(worker);
    worker.addEventListener('error', (event) => this.crash(event));
    worker.addEventListener('messageerror', (event) => this.crash(event));
  }

  get alive(): boolean {
    return !this.ending;
  }

  call<T>(use: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ending) throw this.ending.reason;
      const answer = use(this.remote);
      this.pending.add(reject);
      answer.then(resolve, reject).finally(() => this.pending.delete(reject));
    });
  }

  /** Ends the worker, and rejects its calls with `reason`. */
  stop(reason: unknown): void {
    this.ending ??= { reason };
    this.worker.terminate();
    for (const reject of this.pending) reject(reason);
    this.pending.clear();
  }

  private crash(event: Event): void {
    // Left alone, the error would rise to the worker's parent and count as a crash there too.
    event.preventDefault();
    this.stop(crashError(event));
  }
}

function crashError(event: Event): BergyError {
  const { message } = event as Partial<ErrorEvent>;
  if (event.type === 'error' && message === undefined) {
    return new BergyError('NETWORK', "Part of Bergy's own code could not be loaded.", {
      hint: 'Check the connection and run the statement again. If the site was updated, reload the page.',
    });
  }
  return new BergyError('INTERNAL', `A worker stopped: ${message ?? 'its reply could not be read'}`, {
    hint: 'A new worker takes its place. Check whether the statement took effect, then run it again.',
  });
}
