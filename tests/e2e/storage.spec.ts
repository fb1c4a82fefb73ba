import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { DEMO_TABLE_PATH } from '../../src/lessons/starter';
import { DIST, type TestServer } from './support/servers';
import { expect, test } from './support/test';
import { Workbench } from './support/workbench';

const totals = (table: string) => `SELECT count(*), sum(fare), max(pickup_zone) FROM ${table}`;

test('two tabs that open together share one set of samples, and lose no commit', async ({ bench, context }) => {
  const other = new Workbench(await context.newPage(), bench.url);
  await Promise.all([bench.open(), other.open()]);
  await bench.sql('CREATE TABLE db.shared (n INT) USING iceberg');
  await expect(other.treeItem('shared')).toBeVisible();

  const inserts = 'INSERT INTO samples.customers (customer_id) VALUES (0);'.repeat(5);
  await Promise.all([bench.sql(inserts), other.sql(inserts)]);
  expect(await other.sql('SELECT count(*) FROM samples.customers WHERE customer_id = 0')).toEqual([['10']]);
});

test('a sample that was dropped stays away after a reload', async ({ bench }) => {
  await bench.open();
  await bench.sql('DROP TABLE samples.orders PURGE');
  await bench.open();
  expect((await bench.sql('SHOW TABLES IN samples')).map((row) => row[1])).toEqual(['customers', 'trips']);
});

const SERVERS: Record<string, TestServer['intercept']> = {
  'ignores Range': (request) => !delete request.headers.range,
  'hides Content-Range and refuses HEAD': (request, response) => {
    response.removeHeader('Access-Control-Expose-Headers');
    return request.method === 'HEAD' && !!response.writeHead(405).end();
  },
  'serves ranges of files that it stores gzipped': (request, response) => {
    if (!request.url!.endsWith('.parquet')) return false;
    const file = gzipSync(readFileSync(path.join(DIST, DEMO_TABLE_PATH, decodeURIComponent(request.url!))));
    const range = /(\d+)-(\d+)/.exec(request.headers.range ?? '');
    const body = range ? file.subarray(Number(range[1]), Number(range[2]) + 1) : file;
    response.removeHeader('Access-Control-Expose-Headers');
    const status = body.length === 0 ? 416 : range ? 206 : 200;
    return !!response.writeHead(status, { 'Content-Encoding': 'gzip', 'Content-Length': body.length }).end(body);
  },
};

for (const [quirk, intercept] of Object.entries(SERVERS)) {
  test(`a table reads alike from a server that ${quirk} (pitfall 52)`, async ({ bench, remote }) => {
    remote.intercept = intercept;
    await bench.open();
    await bench.sql(`CALL system.register_table('db.rides', '${remote.url}')`);
    expect(await bench.sql(totals('db.rides'))).toEqual(await bench.sql(totals('samples.trips')));
  });
}
