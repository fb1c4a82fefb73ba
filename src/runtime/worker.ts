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

export interface Delivery {
  readonly input: unknown;
  /** The buffers in it that the caller gave up. */
  readonly moved: readonly ArrayBuffer[];
}

export interface TaskWorker {
  run(name: string, delivery: Delivery, hostNames?: string[], callHost?: HostCall): Promise<Outcome>;
}

/** A trap leaves a WebAssembly instance unusable, whatever error a codec has wrapped it in. */
function isTrap(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || (error instanceof Error && isTrap(error.cause));
}

/**
 * Buffers that have lasted a whole task would wait for a full garbage collection. Chromium keeps a hold of its own on
 * one that came in a message, which only another message takes away.
 */
function discard(buffers: readonly ArrayBuffer[]): void {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(
    null,
    buffers.filter(({ byteLength }) => byteLength > 0),
  );
  port1.close();
}

export function taskWorker(tasks: readonly AnyTask[]): TaskWorker {
  const byName = new Map(tasks.map((task) => [task.name, task]));
  return {
    async run(name, { input, moved }, hostNames, callHost) {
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
        // After the reply has gone, as it may show some of their bytes.
        if (moved.length > 0) setTimeout(discard, 0, moved);
      }
    },
  };
}
