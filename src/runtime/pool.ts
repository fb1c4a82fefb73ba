import { proxy, transfer } from 'comlink';
import pLimit, { type LimitFunction } from 'p-limit';
import { BergyError } from '../spec/errors';
import { unlessAborted } from './abort';
import { Supervised, type WorkerHandle } from './supervised';
import type { RunOptions, Task, TaskRunner } from './task';
import type { HostCall, Outcome, TaskWorker } from './worker';

export interface PoolOptions {
  readonly spawn: () => WorkerHandle;
  readonly parallelism: number;
  /** Starts extra workers instead of queueing, for tasks that may wait for each other. */
  readonly elastic?: boolean;
  /** How long a cancelled task may run on before its worker is ended. A short one costs less than a new worker. */
  readonly graceMs?: number;
}

type Member = Supervised<TaskWorker>;
type HostFunctions = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** Runs each task on a worker of its own, so that ending one harms no other. Workers start on first need. */
export class WorkerPool implements TaskRunner {
  readonly parallelism: number;
  private readonly limit: LimitFunction;
  private readonly idle: Member[] = [];

  constructor(private readonly options: PoolOptions) {
    this.parallelism = options.parallelism;
    this.limit = pLimit(options.elastic ? Infinity : options.parallelism);
  }

  run<Input, Output, Host>(
    task: Task<Input, Output, Host>,
    input: Input,
    options: RunOptions<Host> = {},
  ): Promise<Output> {
    const output = this.limit(() => this.dispatch(task.name, input, options));
    return unlessAborted(output as Promise<Output>, options.signal);
  }

  private async dispatch(name: string, input: unknown, options: RunOptions<unknown>): Promise<unknown> {
    const { signal } = options;
    signal?.throwIfAborted();
    const worker = this.take();
    let grace: ReturnType<typeof setTimeout> | undefined;
    const abort = (): void => {
      grace = setTimeout(() => worker.stop(signal?.reason), this.options.graceMs ?? 250);
    };
    signal?.addEventListener('abort', abort);
    try {
      const host = options.host as HostFunctions | undefined;
      const callHost: HostCall | undefined = host && proxy((key: string, ...args: unknown[]) => host[key](...args));
      const moved = options.transfer ?? [];
      const sent = transfer({ input, moved }, moved);
      const outcome = await worker.call<Outcome>((remote) =>
        remote.run(name, sent, host && Object.keys(host), callHost),
      );
      if ('output' in outcome) return outcome.output;
      const error = new BergyError(outcome.fatal.code, outcome.fatal.message, outcome.fatal);
      worker.stop(error);
      throw error;
    } finally {
      clearTimeout(grace);
      signal?.removeEventListener('abort', abort);
      this.giveBack(worker);
    }
  }

  /** The worker used last, whose code is warm. */
  private take(): Member {
    for (let worker = this.idle.pop(); worker; worker = this.idle.pop()) if (worker.alive) return worker;
    return new Supervised(this.options.spawn());
  }

  private giveBack(worker: Member): void {
    if (worker.alive && this.idle.length < this.parallelism) this.idle.push(worker);
    else worker.stop(new BergyError('CANCELLED', 'The worker is no longer needed.'));
  }
}
