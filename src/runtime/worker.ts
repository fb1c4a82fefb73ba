// The worker's side of the pool.
import { releaseProxy, transfer, type Remote } from 'comlink';
import { BergyError, toBergyError, type ErrorData } from '../spec/errors';
import type { Task } from './task';
import './wire';

export type AnyTask = Task<never, unknown, never>;

/** Runs one of the host's functions on the caller's side. */
export type HostCall = (name: string, ...args: unknown[]) => Promise<unknown>;

/** A task's output, or an error that has left the worker unfit for another task. Other errors are thrown. */
export type Outcome = { readonly output: unknown } | { readonly fatal: ErrorData };

export interface TaskWorker {
  run(name: string, input: unknown, hostNames?: string[], callHost?: HostCall): Promise<Outcome>;
}

/** A trap leaves a WebAssembly instance unusable, whatever error a codec has wrapped it in. */
function isTrap(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || (error instanceof Error && isTrap(error.cause));
}

export function taskWorker(tasks: readonly AnyTask[]): TaskWorker {
  const byName = new Map(tasks.map((task) => [task.name, task]));
  return {
    async run(name, input, hostNames, callHost) {
      try {
        const task = byName.get(name);
        if (!task) throw new BergyError('INTERNAL', `Workers do not know the task ${name}.`);
        const calls = hostNames?.map((each) => [each, (...args: unknown[]) => callHost!(each, ...args)]);
        const output = await task.run(input as never, (calls && Object.fromEntries(calls)) as never);
        return transfer({ output }, task.transfers?.(output) ?? []);
      } catch (thrown) {
        const error = toBergyError(thrown);
        if (isTrap(thrown) || error.code === 'LIMIT' || error.code === 'INTERNAL') return { fatal: error.toData() };
        throw error;
      } finally {
        (callHost as Remote<HostCall> | undefined)?.[releaseProxy]();
      }
    },
  };
}
