import { expect, it, vi } from 'vitest';
import { openSession } from '../../support/session';

async function withWideTable() {
  const db = openSession();
  await db.sql('CREATE TABLE t (id bigint, note string)');
  for (let file = 0; file < 4; file++) {
    await db.sql(`INSERT INTO t SELECT id, sha2(string(id), 512) FROM range(${file * 10_000}, ${(file + 1) * 10_000})`);
  }
  const size = Number(await db.value('SELECT sum(file_size_in_bytes) FROM t.files'));
  await db.sql(`SET bergy.read-budget = ${Math.round(size / 2)}`);
  const waiting = () => vi.waitUntil(async () => (await db.progress(1))?.overrun && db.progress(1), 30_000);
  return { db, size, waiting };
}

it('asks before a statement reads past the budget, and goes on once allowed', async () => {
  const { db, size, waiting } = await withWideTable();
  const run = db.run(1, 'SELECT max(note), sum(id) FROM t');
  const { overrun, bytesRead } = await waiting();
  expect(overrun).toMatchObject({ files: 4, budget: Math.round(size / 2) });
  expect(overrun.bytes / size).toBeCloseTo(1, 1);
  expect(bytesRead).toBeLessThan(size / 8);
  await db.allow(1);
  await run;
  expect((await db.session.rows(1, 0, 1))[0][1]).toBe('799980000');
});

it('changes nothing when the question is answered with a cancel', async () => {
  const { db, waiting } = await withWideTable();
  const run = db.run(1, "UPDATE t SET id = 0 WHERE note LIKE '%a%'").catch((error) => error.code);
  await waiting();
  await db.cancel(1);
  expect(await run).toBe('CANCELLED');
  expect(await db.value('SELECT count(*) FROM t.snapshots')).toBe('4');
});

it.each(['SELECT sum(id) FROM t', 'SELECT * FROM t LIMIT 5', 'SELECT max(note) FROM t WHERE id < 5'])(
  'charges only for what is read: %s',
  async (sql) => {
    const { db } = await withWideTable();
    expect((await db.run(1, sql)).rowCount).toBeGreaterThan(0);
  },
);

it('never makes a program wait', async () => {
  const { db } = await withWideTable();
  expect(await db.value('SELECT count(DISTINCT note) FROM t')).toBe('40000');
});

it('refuses a budget that is no size', async () => {
  expect(await openSession().error('SET bergy.read-budget = lots')).toMatchObject({ code: 'ANALYSIS' });
});

it('writes a script in which secrets are variables and text stays text', async () => {
  const db = openSession();
  await db.sql(`CREATE CATALOG lake WITH ('type' = 'hadoop', 'warehouse' = 's3://b/w', 's3.endpoint' = 'http://127.0.0.1:1',
    's3.access-key-id' = 'who', 's3.secret-access-key' = 'hush', 'misspelt' = 'hush too'); SET spark.wap.branch = audit`);
  const { script, variables, command } = await db.inspect.sparkJob(`SELECT '"""\\\\'\nFROM lake.db.t`, []);
  expect(variables).toEqual(['LAKE_S3_ACCESS_KEY_ID', 'LAKE_S3_SECRET_ACCESS_KEY', 'LAKE_MISSPELT']);
  expect(script).not.toContain('hush');
  expect(script).toContain(
    '"spark.sql.catalog.lake.hadoop.fs.s3a.secret.key", os.environ["LAKE_S3_SECRET_ACCESS_KEY"]',
  );
  expect(script).toContain('.config("spark.wap.branch", "audit")');
  expect(script).toContain(String.raw`spark.sql("""SELECT '\"\"\"\\\\'` + '\nFROM lake.db.t""")');
  expect(command).toContain('hadoop-aws');
});

it.each([
  ['SELECT * FROM t', /stored in this browser/],
  ["CREATE CATALOG c WITH ('token' = 'hush')", /Spark has no CREATE CATALOG/],
  ['SET fs.s3a.secret.key = hush; SELECT 1', /hold a secret/],
  ["CALL system.register_table('db.u', 's3://b/u', io_properties => map('s3.session-token', 'hush'))", /hold a secret/],
])('refuses to hand over %s', async (sql, message) => {
  const db = openSession();
  await db.sql('CREATE TABLE t (id int)');
  const job = db.inspect.sparkJob(sql, [{ catalog: 'test', namespace: ['db'], name: 't' }]);
  await expect(job).rejects.toMatchObject({ code: 'UNSUPPORTED', message: expect.stringMatching(message) });
});
