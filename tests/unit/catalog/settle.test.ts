import { describe, expect, it } from 'vitest';
import { MemoryPointerStore } from '../../../src/catalog/local/store';
import { MemoryIO } from '../../../src/io/memory';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { BergyError } from '../../../src/spec/errors';
import { openSession } from '../../support/session';

const failure = () => Promise.reject(new BergyError('STORAGE', 'The connection was lost.'));

/** Two tabs. The first one's next swap takes effect, waits for `meanwhile`, and then rejects. */
async function withLostReply(meanwhile: (other: ReturnType<typeof openSession>, store: any) => unknown) {
  const [files, pointers] = [new MemoryIO(), new MemoryPointerStore()];
  const other = openSession({ warehouse: memoryWarehouse({ files, pointers }) });
  await other.sql('CREATE TABLE t (n INT); CREATE VIEW v AS SELECT 0');
  const store = Object.create(pointers);
  store.swap = async (swaps) => {
    await pointers.swap(swaps);
    await meanwhile(other, store);
    return failure();
  };
  return { other, db: openSession({ warehouse: memoryWarehouse({ files, pointers: store }) }) };
}

describe('a swap that takes effect and then rejects', () => {
  const changes = [
    ['INSERT INTO t VALUES (1)', 't'],
    ['CREATE TABLE u AS SELECT 1 AS n', 'u'],
    ['CREATE OR REPLACE VIEW v AS SELECT 1', 'v'],
    ['CREATE VIEW w AS SELECT 1', 'w'],
  ];

  it.each(changes)('is acknowledged once the pointer shows it: %s', async (statement, name) => {
    const { db, other } = await withLostReply(() => {});
    await db.sql(statement);
    expect(await other.column(`SELECT * FROM ${name}`)).toEqual([1]);
  });

  it.each(changes)('is unknown, and keeps its files, if the pointer cannot be read: %s', async (statement, name) => {
    const { db, other } = await withLostReply((_, store) => (store.get = failure));
    expect((await db.error(statement)).code).toBe('COMMIT_UNKNOWN');
    expect(await other.column(`SELECT * FROM ${name}`)).toEqual([1]);
  });

  it('is unknown, and keeps its files, if another commit has followed', async () => {
    const { db, other } = await withLostReply((other) => other.sql('INSERT INTO t VALUES (2)'));
    expect((await db.error('INSERT INTO t VALUES (1)')).code).toBe('COMMIT_UNKNOWN');
    expect(await other.column('SELECT n FROM t ORDER BY n')).toEqual([1, 2]);
  });
});
