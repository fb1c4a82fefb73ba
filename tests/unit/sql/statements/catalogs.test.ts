import { describe, expect, it, vi } from 'vitest';
import { failure, serveRest } from '../../../support/rest';
import { openSession } from '../../../support/session';

async function openFilled() {
  const rest = await serveRest();
  await (await rest.open()).sql('CREATE TABLE r.ns.t AS SELECT * FROM VALUES (1), (2) AS v(id)');
  rest.asked.length = rest.stored.length = 0;
  const methods = () => [...new Set([...rest.asked, ...rest.stored].map(({ method }) => method))];
  return { rest, methods };
}

describe('CREATE CATALOG', () => {
  it('is read-only unless the user says otherwise, whatever the server says', async () => {
    const { rest, methods } = await openFilled();
    rest.config = { overrides: { 'read-only': 'false' } };
    const db = await rest.open({ 'read-only': undefined! });
    for (const statement of [
      'INSERT INTO r.ns.t VALUES (3)',
      'ALTER TABLE r.ns.t ADD COLUMN x int',
      'ALTER TABLE r.ns.t RENAME TO u',
      'DROP TABLE r.ns.t PURGE',
      'CREATE TABLE r.ns.u (id int)',
      'CREATE OR REPLACE TABLE r.ns.t (id int)',
      'CREATE NAMESPACE r.other',
      'DROP NAMESPACE r.ns CASCADE',
      "CALL r.system.register_table('ns.u', 's3://b/x.json')",
    ]) {
      expect((await db.error(statement)).code, statement).toBe('READ_ONLY');
    }
    expect([await db.value('SELECT sum(id) FROM r.ns.t'), methods()]).toEqual(['3', ['GET']]);
  });

  it('can be used, listed and dropped', async () => {
    const { rest } = await openFilled();
    const db = await rest.open();
    expect((await db.error(rest.statement())).code).toBe('ALREADY_EXISTS');
    expect(await db.column('CREATE CATALOG IF NOT EXISTS R WITH (a = 1); SHOW CATALOGS')).toEqual(['r', 'test']);
    expect(await db.value('USE r.ns; SELECT count(*) FROM t')).toBe('2');
    expect(await db.rows('DROP CATALOG r; DROP CATALOG IF EXISTS r; SHOW CURRENT NAMESPACE')).toEqual([['test', 'db']]);
    expect((await db.error('DROP CATALOG r')).code).toBe('NOT_FOUND');
    expect((await db.error('DROP CATALOG test')).code).toBe('ANALYSIS');
  });

  it('lends its credentials to a fork, which needs it again after a reload', async () => {
    const { rest, methods } = await openFilled();
    const db = await rest.open();
    await db.sql("CALL test.system.snapshot('r.ns.t', 'db.f'); UPDATE f SET id = 5 WHERE id = 1");
    await db.sql("CALL system.snapshot('r.ns.t', 'g'); DROP CATALOG r");
    const reloaded = openSession({ warehouse: db.warehouse });
    expect((await reloaded.error('SELECT * FROM g')).hint).toMatch('CREATE CATALOG r');
    expect(await reloaded.value(`${rest.statement()}; SELECT (SELECT sum(id) FROM f) + sum(id) FROM g`)).toBe('10');
    await reloaded.sql('DROP TABLE f PURGE');
    expect(methods()).toEqual(['GET']);
    expect((await reloaded.error("CALL system.snapshot('g', 'r.ns.h')")).code).toBe('UNSUPPORTED');
  });
});

describe('the catalog tree', () => {
  it('shows why a catalog cannot be listed, beside the others', async () => {
    const { rest } = await openFilled();
    const db = await rest.open();
    const remote = () => db.catalogs().then(([, entry]) => entry);
    await expect.poll(remote, { timeout: 20_000 }).toMatchObject({ namespaces: [{ tables: [{ name: 't' }] }] });
    await rest.close();
    await expect.poll(remote, { timeout: 20_000 }).toMatchObject({ name: 'r', error: { code: 'NETWORK' } });
    expect((await db.catalogs())[0].namespaces).toHaveLength(1);
  });

  it('does not wait for a slow catalog, and calls back when it answers', async () => {
    const { rest } = await openFilled();
    const [db, onChange] = [await rest.open(), vi.fn()];
    await db.watch(onChange);
    let answer = (): void => {};
    const held = new Promise<void>((resolve) => (answer = resolve));
    rest.intercept = () => held;
    expect((await db.catalogs())[1]).toEqual({ name: 'r', namespaces: [], loading: true });
    answer();
    await expect.poll(() => onChange.mock.calls.length, { timeout: 20_000 }).toBe(1);
    rest.asked.length = 0;
    expect([(await db.catalogs())[1].namespaces.length, rest.asked]).toEqual([1, []]);
  });
});

describe('a secret', () => {
  it.each([
    "CREATE CATALOG c WITH ('type' = 'rest', 'token' 'x' = 'hunter2')",
    "CREATE CATALOG c WITH ('type' = 'rest', 'token' = hunter2)",
    "CREATE CATALOG c WITH ('type' = 'rest', 'token' == 'hunter2')",
    "CREATE CATALOG c WITH ('uri' = 'x, 'token' = 'a'hunter2')",
    "CREATE CATALOG c WITH ('token' = 'a'hunter2'b')",
    "CREATE CATALOG c WITH ('token' = 'a') 'hunter2'",
    "CREATE CATALOG c 'hunter2'",
    "CREATE CATALOG c WITH ('type' = 'hunter2')",
    "CREATE CATALOG c WITH ('type' = 'rest', 'uri' = 'http://me:hunter2@127.0.0.1')",
    "CREATE CATALOG c WITH ('type' = 'rest', 'uri' = '$url', 'token' = 'hunter2\\nx')",
    "CREATE CATALOG c WITH ('type' = 'rest', 'uri' = '$url', 'header.X' = 'hunter2\\nx')",
    "CREATE CATALOG c WITH ('type' = 'rest', 'uri' = '$url', 'token' = 'hunter2')",
    "CREATE CATALOG c WITH ('type' = 'rest', 'uri' = '$url', 'credential' = 'me:hunter2')",
    "CREATE CATALOG c WITH ('type' = 'hadoop', 'warehouse' = '$url?sig=hunter2')",
    "EXPLAIN CREATE CATALOG c WITH ('type' = 'rest', 'token' = 'hunter2')",
  ])('is not in the outcome of %s', async (statement) => {
    const rest = await serveRest();
    rest.intercept = (asked) => failure(401, 'NotAuthorizedException', JSON.stringify(asked));
    const error = await openSession().error(statement.replace('$url', rest.url));
    expect(error.code).not.toBe('INTERNAL');
    expect(JSON.stringify(error.toData())).not.toContain('hunter2');
  });

  it('is not quoted from a reply of the wrong shape', async () => {
    const { rest } = await openFilled();
    rest.grant = { 'storage-credentials': { key: 'hunter2' } };
    const error = await (await rest.open()).error('SELECT * FROM r.ns.t');
    expect(error.message).toMatch(/storage-credentials should be a list\.$/);
  });
});
