import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { HadoopCatalog } from '../../src/catalog/hadoop';
import { LocalCatalog } from '../../src/catalog/local';
import { MemoryPointerStore } from '../../src/catalog/local/store';
import type { FileIO } from '../../src/io/file-io';
import { remoteIO, type RemoteOptions } from '../../src/io/remote';
import { manualClock } from '../../src/runtime/clock';
import { openSession } from '../support/session';
import { createCatalog, openPage } from './support/page';
import { BUCKET, PUBLIC_BUCKET, startS3, type S3Server } from './support/s3';

let s3: S3Server;
beforeAll(async () => void (s3 = await startS3()));
afterAll(() => s3?.stop());

const text = (value: string) => new TextEncoder().encode(value);
const connect = (more = {}, options: RemoteOptions = {}) =>
  remoteIO(new Map([...s3.properties, ...Object.entries<string>(more)]), options);
const anonymous = () => remoteIO(new Map([['s3.endpoint', s3.endpoint]]));
const hadoop = (warehouse: string, io: FileIO) =>
  openSession({ warehouse: { catalog: new HadoopCatalog({ warehouse, io }) } });

/** Spoils one request in five, in turn: never sent, refused, done but not answered, or cut short. */
function unreliable() {
  const count = { sent: 0, spoiled: 0 };
  const faulty: typeof fetch = async (url, init) => {
    if (++count.sent % 5 !== 0) return fetch(url, init);
    const fault = count.spoiled++ % 4;
    if (fault === 0) throw new TypeError('fetch failed');
    if (fault === 1) return new Response('<Error><Code>SlowDown</Code></Error>', { status: 503 });
    const reply = await fetch(url, init);
    const bytes = new Uint8Array(await reply.arrayBuffer());
    if (fault === 2 || bytes.length === 0) throw new TypeError('fetch failed');
    const half = new ReadableStream({
      start: (stream) => stream.enqueue(bytes.subarray(0, bytes.length >> 1)),
      pull: (stream) => stream.error(new TypeError('terminated')),
    });
    return new Response(half, reply);
  };
  return { count, options: { fetch: faulty, clock: manualClock() } };
}

it('round-trips awkward keys (pitfall 53)', async () => {
  const io = connect();
  const folder = `s3://${BUCKET}/a b+%2F=я`;
  const names = ['d=x%2Fy/a+b (1).parquet', 'a b', 'a+b', 'a%20b', '100%', 'город=Київ/f', "#?&<>!'*"];
  const files = names.map((name) => `${folder}/${name}`).sort();
  for (const file of files) await io.write(file, text(file));
  expect(await io.list(folder)).toEqual(files);
  for (const file of files) {
    expect(await io.read(file)).toEqual(text(file));
    expect(await io.readRange(file, 1, 4)).toEqual(text('3:/'));
    expect((await io.readTail(file, 2, 9999)).length).toBe(text(file).length);
    await io.delete(file);
    expect(await io.exists(file)).toBe(false);
  }
  expect(await io.list(folder)).toEqual([]);
});

it('lists more files than fit on a page', async () => {
  const io = connect();
  const files = Array.from({ length: 1010 }, (_, i) => `s3://${BUCKET}/many/f +${i}`).sort();
  await Promise.all(files.map((file) => io.write(file, new Uint8Array())));
  let pages = 0;
  const counting = connect({}, { fetch: (url, init) => (pages++, fetch(`${url}`, init)) });
  expect(await counting.list(`s3://${BUCKET}/many`)).toEqual(files);
  expect(pages).toBeGreaterThan(1);
});

it('uploads a large file in parts, though requests fail', async () => {
  const { count, options } = unreliable();
  const io = connect({ 's3.multipart.part-size-bytes': `${5 * 2 ** 20}` }, options);
  const bytes = randomBytes(11 * 2 ** 20);
  await io.write(`s3://${BUCKET}/large + я`, bytes);
  expect(count.spoiled).toBeGreaterThan(0);
  expect(bytes.equals(await io.read(`s3://${BUCKET}/large + я`))).toBe(true);
});

it('lets exactly one of several writers create a file', async () => {
  const [io, file] = [connect(), `s3://${BUCKET}/race/v1`];
  const won = await Promise.all(['0', '1', '2', '3', '4', '5'].map((writer) => io.create!(file, text(writer))));
  expect(won.filter(Boolean)).toHaveLength(1);
  expect(await io.read(file)).toEqual(text(`${won.indexOf(true)}`));
  expect(await io.list(`s3://${BUCKET}/race`)).toEqual([file]);
});

it('says why the server refuses', async () => {
  const file = `s3://${BUCKET}/f`;
  await expect(anonymous().read(file)).rejects.toMatchObject({ code: 'ACCESS_DENIED', location: file });
  await expect(connect({ 's3.secret-access-key': 'x' }).read(file)).rejects.toThrow('signature does not match');
  await expect(connect({ 's3.access-key-id': 'x' }).read(file)).rejects.toThrow('does not know the access key');
  await expect(connect().list('s3://absent')).rejects.toThrow('bucket does not exist');
});

it('writes, lists and reads a Hadoop warehouse, and opens a table with no version hint anonymously (pitfall 3)', async () => {
  const root = `s3://${PUBLIC_BUCKET}/warehouse`;
  const rows = [
    [1, 'a b+c'],
    [2, '50%=я/x'],
  ];
  await hadoop(root, connect()).sql(`
    CREATE TABLE db.t (id int, p string) PARTITIONED BY (p);
    INSERT INTO db.t VALUES (1, 'a b+c'), (2, '50%=я/x'), (3, 'a b+c');
    DELETE FROM db.t WHERE id = 3;
    CREATE TABLE db.u (id int)`);
  await connect().delete(`${root}/db/t/metadata/version-hint.text`);

  const reader = hadoop(root, anonymous());
  expect((await reader.rows('SHOW TABLES IN db')).map((row) => row[1])).toEqual(['t', 'u']);
  expect(await reader.rows('SELECT * FROM db.t ORDER BY id')).toEqual(rows);
  expect((await reader.error('INSERT INTO db.u VALUES (1)')).code).toBe('ACCESS_DENIED');

  for (const source of [root, root.replace('s3:', 's3a:'), root.replace('s3:/', s3.endpoint)]) {
    const catalog = new LocalCatalog({ warehouse: 'w', io: anonymous(), store: new MemoryPointerStore() });
    const tab = openSession({ warehouse: { catalog } });
    await tab.sql(`CALL system.register_table('db.r', '${source}/db/t')`);
    expect(await tab.rows('SELECT * FROM db.r ORDER BY id')).toEqual(rows);
  }
});

it('gives the right rows, and commits exactly once, with a fifth of the requests failing', async () => {
  const { count, options } = unreliable();
  const tab = hadoop(`s3://${BUCKET}/unreliable`, connect({}, options));
  await tab.sql(`CREATE TABLE db.t (id bigint) PARTITIONED BY (bucket(3, id))
    TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')`);
  for (let i = 0; i < 8; i++) await tab.sql(`INSERT INTO db.t SELECT id FROM range(${i * 100}, ${i * 100 + 100})`);
  await tab.sql('DELETE FROM db.t WHERE id % 7 = 0');
  const kept = Array.from({ length: 800 }, (_, id) => id).filter((id) => id % 7 !== 0);
  expect(await tab.column('SELECT id FROM db.t ORDER BY id')).toEqual(kept.map(String));
  expect(await tab.value('SELECT count(*) FROM db.t.snapshots')).toBe('9');
  expect(count.spoiled).toBeGreaterThan(40);
});

it.each(['direct', 'relayed'])('is written and read from Chromium, %s', async (route) => {
  const { site, bench } = await openPage(route === 'relayed' ? [s3.endpoint] : []);
  let relayed = false;
  site.on('request', ({ method }) => (relayed ||= method === 'PUT'));
  const warehouse = `s3://${BUCKET}/${route}`;
  const rows = await bench.sql(`
    ${createCatalog('lake', { type: 'hadoop', warehouse, 'read-only': 'false', ...Object.fromEntries(s3.properties) })};
    CREATE TABLE lake.db.t PARTITIONED BY (p) AS SELECT 'a b+%=я' AS p;
    SELECT p FROM lake.db.t`);
  expect(rows).toEqual([['a b+%=я']]);
  expect(await hadoop(warehouse, connect()).rows('SELECT p FROM db.t')).toEqual(rows);
  expect(relayed).toBe(route === 'relayed');
});
