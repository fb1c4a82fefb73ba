import { manualClock } from '../../src/runtime/clock';
import { seededIds } from '../../src/runtime/ids';
import { createMeter, type Job } from '../../src/runtime/job';
import type { TaskRunner } from '../../src/runtime/task';

/** Runs tasks on this thread, but copies and transfers all that a worker's messages would. */
export const cloningRunner: TaskRunner = {
  parallelism: 2,
  async run(task, input, { signal, transfer, host } = {}) {
    signal?.throwIfAborted();
    const remoteHost =
      host &&
      Object.fromEntries(
        Object.entries(host).map(([name, call]: [string, any]) => [
          name,
          async (...args: unknown[]) => structuredClone(await call(...structuredClone(args))),
        ]),
      );
    const output = await task.run(structuredClone(input, { transfer }), remoteHost as any);
    return structuredClone(output, { transfer: task.transfers?.(output) });
  },
};

let jobsMade = 0;

/** A job with a manual clock and seeded ids. Each job has another seed, so that two never name a file alike. */
export function testJob(overrides: Partial<Job> = {}): Job {
  return {
    signal: new AbortController().signal,
    meter: createMeter(),
    clock: manualClock(),
    ids: seededIds(++jobsMade),
    codecs: cloningRunner,
    queries: cloningRunner,
    ...overrides,
  };
}
