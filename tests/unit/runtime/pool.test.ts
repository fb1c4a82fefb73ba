import { expect, it, vi } from 'vitest';
import { WorkerPool } from '../../../src/runtime/pool';
import { taskWorker } from '../../../src/runtime/worker';
import { BergyError } from '../../../src/spec/errors';
import { channelWorkers } from '../../support/workers';

const DETAILS = { hint: 'Mend it.', location: 'bergy://w/f', position: { line: 2, column: 3 } };
const FAULTS = {
  corrupt: () => new BergyError('CORRUPT', 'Bad file.', DETAILS),
  trap: () => new BergyError('CORRUPT', 'Bad file.', { cause: new WebAssembly.RuntimeError('unreachable') }),
  memory: () => new RangeError('Array buffer allocation failed'),
};

let lastOutput: Uint8Array;
const double = {
  name: 'double',
  run: (bytes: Uint8Array) => (lastOutput = bytes.map((byte) => byte * 2)),
  transfers: (output: Uint8Array) => [output.buffer as ArrayBuffer],
};
const fail = { name: 'fail', run: (fault: string) => Promise.reject(FAULTS[fault]()) };
const ask = { name: 'ask', run: (input: unknown, host: any) => host.answer(input) };
const hang = { name: 'hang', run: () => new Promise(() => {}) };

function open(options = {}) {
  const { spawn, started } = channelWorkers(() => taskWorker([double, fail, ask, hang]));
  return { started, pool: new WorkerPool({ spawn, parallelism: 2, graceMs: 1, ...options }) };
}

it('starts workers on first need, and no more than its parallelism', async () => {
  const { pool, started } = open();
  expect(started).toHaveLength(0);
  const outputs = await Promise.all([1, 2, 3, 4, 5].map((n) => pool.run(double, Uint8Array.of(n))));
  expect(outputs.map(([n]) => n)).toEqual([2, 4, 6, 8, 10]);
  expect(started).toHaveLength(2);
});

it('moves buffers in both directions', async () => {
  const input = Uint8Array.of(1, 2);
  expect(await open().pool.run(double, input, { transfer: [input.buffer] })).toEqual(Uint8Array.of(2, 4));
  expect([input.length, lastOutput.length]).toEqual([0, 0]);
});

it("keeps an error's fields, and the worker that threw it", async () => {
  const { pool, started } = open();
  const error = await pool.run(fail, 'corrupt').catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BergyError);
  expect(error.toData()).toEqual({ code: 'CORRUPT', message: 'Bad file.', ...DETAILS });
  expect(started[0].ended).toBe(false);
});

it("calls the host, and carries the host's errors there and back", async () => {
  const { pool } = open();
  expect(await pool.run(ask, 20n, { host: { answer: async (n) => n + 1n } })).toBe(21n);
  const host = { answer: () => Promise.reject(FAULTS.corrupt()) };
  await expect(pool.run(ask, 0, { host })).rejects.toMatchObject({ code: 'CORRUPT', ...DETAILS });
});

it.each([
  ['trap', 'CORRUPT'],
  ['memory', 'LIMIT'],
])('replaces a worker after a %s fault', async (fault, code) => {
  const { pool, started } = open();
  await expect(pool.run(fail, fault)).rejects.toMatchObject({ code });
  expect(await pool.run(double, Uint8Array.of(1))).toEqual(Uint8Array.of(2));
  expect(started.map((worker) => worker.ended)).toEqual([true, false]);
});

it('rejects the call of a worker that crashes, and runs the next on a new one', async () => {
  const { pool, started } = open({ parallelism: 1 });
  const [doomed, next] = [pool.run(hang, null), pool.run(double, Uint8Array.of(1))];
  await vi.waitFor(() => expect(started).toHaveLength(1));
  started[0].crash('Out of luck');
  await expect(doomed).rejects.toMatchObject({ code: 'INTERNAL', message: expect.stringContaining('Out of luck') });
  expect(await next).toEqual(Uint8Array.of(2));
});

it('ends the worker of a cancelled task, and never starts one that was waiting', async () => {
  const { pool, started } = open({ parallelism: 1 });
  const cancel = new AbortController();
  const runs = Promise.allSettled([1, 2].map(() => pool.run(hang, null, { signal: cancel.signal })));
  await vi.waitFor(() => expect(started).toHaveLength(1));
  cancel.abort();
  expect((await runs).map((run: any) => run.reason.name)).toEqual(['AbortError', 'AbortError']);
  expect(await pool.run(double, Uint8Array.of(1))).toEqual(Uint8Array.of(2));
  expect(started.map((worker) => worker.ended)).toEqual([true, false]);
});

it('lets a task of an elastic pool wait for another, then shrinks again', async () => {
  const { pool, started } = open({ parallelism: 1, elastic: true });
  const host = { answer: (bytes) => pool.run(double, bytes) };
  expect(await pool.run(ask, Uint8Array.of(4), { host })).toEqual(Uint8Array.of(8));
  expect(started.filter((worker) => !worker.ended)).toHaveLength(1);
});
