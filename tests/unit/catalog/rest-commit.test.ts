import { describe, expect, it } from 'vitest';
import { RestCatalog } from '../../../src/catalog/rest';
import { remoteIO } from '../../../src/io/remote';
import { type Answer, failure, serveRest } from '../../support/rest';
import { openSession } from '../../support/session';

const FAULTS: [string, Answer][] = [
  ...[500, 502, 503, 504].map((status): [string, Answer] => [String(status), failure(status)]),
  ['a dropped connection', 'drop'],
  ['a reply that is no table', [200, 'OK']],
];

async function openTable() {
  const rest = await serveRest();
  const db = await rest.open();
  await db.sql('CREATE TABLE r.ns.t AS SELECT 1 AS id');
  rest.asked.length = 0;
  const isCommit = ({ body }) => body.includes('"requirements"');
  return {
    rest,
    db,
    ids: () => db.column('SELECT id FROM r.ns.t ORDER BY id'),
    commits: () => rest.asked.filter(isCommit).length,
    deletes: () => rest.stored.filter(({ method }) => method === 'DELETE').length,
    onNextCommit(answer: (apply: () => Answer) => Answer | Promise<Answer>) {
      rest.intercept = (asked, apply) => {
        if (!isCommit(asked)) return;
        rest.intercept = () => undefined;
        return answer(apply);
      };
    },
  };
}

const landThen = (fault: Answer) => (apply: () => Answer) => apply() && fault;

describe('a commit to a REST catalog', () => {
  it.each([...FAULTS, ['409', failure(409)] as [string, Answer]])(
    'applies exactly once if it lands and then gets %s (pitfall 41)',
    async (_, fault) => {
      const { db, ids, commits, deletes, onNextCommit } = await openTable();
      onNextCommit(landThen(fault));
      await db.sql('INSERT INTO r.ns.t VALUES (2)');
      expect([await ids(), commits(), deletes()]).toEqual([[1, 2], 1, 0]);
    },
  );

  it.each(FAULTS)('is unknown after %s if it is not seen, and may still land (pitfall 41)', async (_, fault) => {
    const { db, ids, commits, deletes, onNextCommit } = await openTable();
    let land = (): unknown => undefined;
    onNextCommit((apply) => (land = apply) && fault);
    expect((await db.error('INSERT INTO r.ns.t VALUES (2)')).code).toBe('COMMIT_UNKNOWN');
    land();
    expect([await ids(), commits(), deletes()]).toEqual([[1, 2], 1, 0]);
  });

  it('is checked by reloading after a timeout (pitfall 41)', async () => {
    const { rest, ids, onNextCommit } = await openTable();
    const properties = new Map([
      ['uri', rest.url],
      ['s3.endpoint', rest.bucketUrl],
      ['s3.path-style-access', 'true'],
    ]);
    const catalog = await RestCatalog.connect(
      { name: 'r', properties, openStore: remoteIO, changeTimeoutMs: 1500 },
      {},
    );
    onNextCommit(landThen('hang'));
    await openSession({ warehouse: { catalog } }).sql('INSERT INTO r.ns.t VALUES (2)');
    expect(await ids()).toEqual([1, 2]);
  });

  it('is unknown after a 409 if the table cannot be reloaded (pitfall 41)', async () => {
    const { rest, db, deletes, onNextCommit } = await openTable();
    onNextCommit((apply) => {
      rest.intercept = () => failure(403);
      return apply() && failure(409);
    });
    expect([(await db.error('INSERT INTO r.ns.t VALUES (2)')).code, deletes()]).toEqual(['COMMIT_UNKNOWN', 0]);
  });

  it.each([
    'ALTER TABLE r.ns.t ADD COLUMN x int',
    'ALTER TABLE r.ns.t ADD PARTITION FIELD id',
    'ALTER TABLE r.ns.t CREATE TAG v',
    "ALTER TABLE r.ns.t SET TBLPROPERTIES ('a' = 'b')",
    'CREATE TABLE r.ns.u (id int)',
  ])('is told by its effect where it adds no snapshot: %s (pitfall 41)', async (statement) => {
    const { db, commits, onNextCommit } = await openTable();
    onNextCommit(() => 'drop');
    expect((await db.error(statement)).code).toBe('COMMIT_UNKNOWN');
    onNextCommit(landThen('drop'));
    await db.sql(statement);
    expect(commits()).toBe(2);
  });

  it('is retried after a 409, unless validation then fails (pitfall 49)', async () => {
    const { rest, db, ids, commits, onNextCommit } = await openTable();
    const rival = await rest.open();
    onNextCommit((apply) => rival.sql('INSERT INTO r.ns.t VALUES (3)').then(apply));
    await db.sql('INSERT INTO r.ns.t VALUES (2)');
    expect([await ids(), commits()]).toEqual([[1, 2, 3], 3]);
    onNextCommit((apply) => rival.sql('DELETE FROM r.ns.t WHERE id = 1').then(apply));
    expect((await db.error('UPDATE r.ns.t SET id = 9 WHERE id = 1')).code).toBe('COMMIT_CONFLICT');
    expect(await ids()).toEqual([2, 3]);
  });

  it('deletes its files if it is refused', async () => {
    const { rest, db, onNextCommit } = await openTable();
    const before = [...rest.files.keys()];
    onNextCommit(() => failure(403));
    expect((await db.error('INSERT INTO r.ns.t VALUES (2)')).code).toBe('ACCESS_DENIED');
    expect([...rest.files.keys()]).toEqual(before);
  });
});
