import { expect, it, vi } from 'vitest';
import { connect } from '../../../src/session/client';
import { BergyError } from '../../../src/spec/errors';
import { channelWorkers } from '../../support/workers';

function open() {
  const { spawn, started } = channelWorkers(() => {
    let site: string;
    let changed: () => void;
    return {
      start: async (siteUrl: string) => void (site = siteUrl),
      watch: async (onChange: () => void) => void (changed = onChange),
      inspect: { snapshot: async (table: unknown, snapshotId: bigint) => ({ table, snapshotId }) },
      async sql(text: string) {
        if (text === 'hang') await new Promise(() => {});
        if (text === 'change') changed();
        if (text === 'typo') throw new BergyError('SYNTAX', 'No.', { hint: 'Yes.', position: { line: 1, column: 2 } });
        return { rows: [[site]] };
      },
    };
  });
  return { started, session: connect('https://site.test/bergy/', spawn) };
}

it('rejects with an Error whose details are its own enumerable fields', async () => {
  const error = await open()
    .session.sql('typo')
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Error);
  expect(error.message).toBe('No.');
  expect({ ...error }).toEqual({ name: 'BergyError', code: 'SYNTAX', hint: 'Yes.', position: { line: 1, column: 2 } });
});

it("passes the inspector's calls on, with their 64-bit ids", async () => {
  const table = { catalog: 'test', namespace: ['db'], name: 't' };
  expect(await open().session.inspect.snapshot(table, 2n ** 62n)).toEqual({ table, snapshotId: 2n ** 62n });
});

it('starts a new worker after a crash, and keeps its watchers', async () => {
  const { session, started } = open();
  const watcher = vi.fn();
  await session.watch(watcher);
  const doomed = session.sql('hang');
  started[0].crash('Out of luck');
  await expect(doomed).rejects.toMatchObject({ code: 'INTERNAL' });
  expect((await session.sql('change')).rows).toEqual([['https://site.test/bergy/']]);
  await vi.waitFor(() => expect(watcher).toHaveBeenCalledOnce());
});

it("reports a worker whose code did not load as the network's fault", async () => {
  const { session, started } = open();
  const doomed = session.sql('hang');
  started[0].crash();
  await expect(doomed).rejects.toMatchObject({ code: 'NETWORK' });
});
