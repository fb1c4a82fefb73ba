import { expect, it, onTestFinished, vi } from 'vitest';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { MemoryIO } from '../../../src/io/memory';
import { openSession } from '../../support/session';

it.each([
  ['s3://lake', 'https://lake.s3.amazonaws.com'],
  ['gs://lake', 'https://storage.googleapis.com/lake'],
  ['abfss://lake@account.dfs.core.windows.net', 'https://account.blob.core.windows.net/lake'],
])('a table that is registered at %s is read anonymously, and never changed', async (bucket, bucketUrl) => {
  const io = new MemoryIO();
  const writer = openSession({ warehouse: { catalog: new HadoopCatalog({ warehouse: bucket, io }) } });
  await writer.sql('CREATE TABLE db.t AS SELECT 7 AS id');
  // Stands in for the network, so that no provider is contacted.
  const requests = new Set<string>();
  vi.stubGlobal('fetch', async (url: string, { method, headers }: RequestInit) => {
    requests.add(`${method} ${url.startsWith(`${bucketUrl}/`)} ${new Headers(headers).has('Authorization')}`);
    const file = io.files.get(decodeURIComponent(url.replace(bucketUrl, bucket)));
    return new Response(file?.slice(), { status: file ? 200 : 404 });
  });
  onTestFinished(() => void vi.unstubAllGlobals());

  const tab = openSession();
  await tab.sql(`CALL system.register_table('db.t', '${bucket}/db/t')`);
  expect(await tab.rows('SELECT id FROM db.t')).toEqual([[7]]);
  expect((await tab.error('DELETE FROM db.t')).code).toBe('READ_ONLY');
  await tab.sql('DROP TABLE db.t PURGE');
  expect([...requests]).toEqual(['GET true false']);
});
