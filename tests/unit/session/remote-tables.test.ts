import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { MemoryPointerStore } from '../../../src/catalog/local/store';
import { DiskCache, type Shelf } from '../../../src/io/disk-cache';
import { keepFilesIn } from '../../../src/io/file-cache';
import { MemoryIO } from '../../../src/io/memory';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { serveBucket } from '../../support/bucket';
import { serveRest } from '../../support/rest';
import { openSession } from '../../support/session';

const TABLE = 'CREATE TABLE db.t (id int); INSERT INTO db.t VALUES (1), (2)';
const T = { catalog: 'test', namespace: ['db'], name: 't' };
const ALL = { offset: 0, limit: 100 };
const KEYS = ", 's3.access-key-id' = 'id', 's3.secret-access-key' = 'SECRET'";
const register = (url: string, more = '') => `CALL system.register_table('db.t', '${url}'${more})`;
const ids = (tab, table = 'db.t') => tab.column(`SELECT id FROM ${table} ORDER BY id`);
const immutable = (urls: string[]) => urls.filter((url) => /\.(avro|parquet)/.test(url));

/** Each call is a new load of the page, with the same storage. */
function browser() {
  const storage = { files: new MemoryIO(), pointers: new MemoryPointerStore() };
  return { ...storage, load: () => openSession({ warehouse: memoryWarehouse(storage) }) };
}

function memoryShelf() {
  const entries = new Map<string, Uint8Array>();
  const shelf: Shelf = {
    names: async () => [...entries.keys()],
    get: async (name) => entries.get(name)?.slice(),
    put: async (added) => added.forEach(([name, bytes]) => entries.set(name, bytes.slice())),
    remove: async (names) => names.forEach((name) => entries.delete(name)),
  };
  const open = (capacity = 2 ** 30) =>
    new DiskCache(
      shelf,
      async () => capacity,
      async () => {},
    );
  return { entries, shelf, open };
}

/** Resolves once all that the cache was given is on its shelf. */
const settled = (cache: DiskCache) => Promise.resolve().then(() => cache.deleteWhere(() => false));

describe('the cache', () => {
  function onDisk() {
    const { entries, open } = memoryShelf();
    let cache = open();
    keepFilesIn(cache);
    onTestFinished(() => keepFilesIn(undefined));
    return { entries, reload: () => settled(cache).then(() => keepFilesIn((cache = open()))) };
  }

  it('keeps public files through a reload, and never a hint, a listing or a metadata file', async () => {
    const [bucket, disk] = [await serveBucket(TABLE), onDisk()];
    for (const expected of [3, 0]) {
      const tab = openSession();
      await tab.sql(bucket.catalog());
      expect([await ids(tab, 'lake.db.t'), await ids(tab, 'lake.db.t')].flat()).toEqual([1, 2, 1, 2]);
      await tab.sql('SHOW TABLES IN lake.db');
      expect(immutable(bucket.asked())).toHaveLength(expected);
      await disk.reload();
    }
    expect([immutable([...disk.entries.keys()]).length, disk.entries.size]).toEqual([3, 3]);
  });

  it('keeps what credentials fetched from the disk, and from any other catalog', async () => {
    const [bucket, disk, tab] = [await serveBucket(TABLE), onDisk(), openSession()];
    bucket.intercept = ({ url, headers }, response) =>
      url!.endsWith('.parquet') && !headers.authorization && !!response.writeHead(403).end();
    await tab.sql(bucket.catalog(KEYS));
    await ids(tab, 'lake.db.t');
    bucket.asked();
    expect([await ids(tab, 'lake.db.t'), immutable(bucket.asked())]).toEqual([[1, 2], []]);
    await disk.reload();
    expect(disk.entries.size).toBe(0);
    await tab.sql(`DROP CATALOG lake; ${bucket.catalog()}`);
    expect((await tab.error('SELECT id FROM lake.db.t')).code).toBe('ACCESS_DENIED');
  });

  it.each([{}, { ignoresRange: true }])(
    'gives no row of a table that was written again, with the same file names, on %j',
    async (quirks) => {
      const write = (value: number) => `CREATE TABLE db.t (id int); INSERT INTO db.t VALUES (${value})`;
      const [bucket, disk, tab] = [await serveBucket(write(1), quirks), onDisk(), openSession()];
      await tab.sql(`${bucket.catalog()}; ${register(`${bucket.url}/db/t`)}`);
      expect([await ids(tab), await ids(tab, 'lake.db.t')]).toEqual([[1], [1]]);

      // Only the UUID and the bytes of the data file differ.
      const other = await serveBucket(write(7));
      const dataFile = (files) => [...files.keys()].find((name) => name.endsWith('.parquet'));
      bucket.files.set(dataFile(bucket.files), other.files.get(dataFile(other.files))!);
      const metadata = 's3://b/db/t/metadata/v2.metadata.json';
      const json = Buffer.from(bucket.files.get(metadata)!).toString();
      bucket.files.set(metadata, Buffer.from(json.replace(/(?<="table-uuid":")\w{8}/, '00000000')));
      await disk.reload();
      expect(await ids(tab, 'lake.db.t')).toEqual([7]);
      await tab.sql('REFRESH TABLE db.t');
      expect(await ids(tab)).toEqual([7]);
    },
  );

  it('reads a plain file afresh in each statement, from a server that ignores ranges', async () => {
    const [bucket, tab] = [await serveBucket(TABLE), openSession()];
    for (const id of ['1', '2']) {
      bucket.intercept = (_, response) => !!response.end(`id\n${id}\n`);
      expect(await ids(tab, `read_file('${bucket.url}/ids.csv')`)).toEqual([id]);
      expect(bucket.asked()).toHaveLength(1);
    }
  });

  it('does not hide a missing file from verify_table, or after REFRESH TABLE', async () => {
    const [bucket, tab] = [await serveBucket(TABLE), openSession()];
    await tab.sql(`${register(`${bucket.url}/db/t`)}; SELECT * FROM db.t; CALL system.verify_table('db.t')`);
    bucket.files.delete([...bucket.files.keys()].find((name) => name.endsWith('.parquet'))!);
    expect(await ids(tab)).toEqual([1, 2]);
    expect(String(await tab.rows("CALL system.verify_table('db.t')"))).toContain('does not exist');
    expect((await tab.error('REFRESH TABLE db.t; SELECT * FROM db.t')).code).toBe('NOT_FOUND');
  });

  it.each(['m0.avro', '.parquet'])('does not keep a damaged *%s', async (ending) => {
    const [bucket, tab] = [await serveBucket(TABLE), openSession()];
    await tab.sql(register(`${bucket.url}/db/t`));
    bucket.intercept = ({ url, headers }, response) =>
      url!.endsWith(ending) && !!response.writeHead(headers.range ? 206 : 200).end('junk');
    expect((await tab.error('SELECT * FROM db.t')).code).toBe('CORRUPT');
    bucket.intercept = undefined;
    expect(await ids(tab)).toEqual([1, 2]);
  });

  it('stays within its bound across tabs, oldest out first, and shrugs off a full disk', async () => {
    const { entries, shelf, open } = memoryShelf();
    const tabs = [open(100_000), open(100_000)];
    for (let i = 0; i < 5; i++) {
      tabs[i % 2].set(`file ${i}`, new Uint8Array(30_000).fill(i));
      await settled(tabs[i % 2]);
    }
    const later = open();
    expect([entries.size, await later.get('file 1'), (await later.get('file 2'))?.[0]]).toEqual([3, undefined, 2]);
    shelf.put = () => Promise.reject(new DOMException('Full', 'QuotaExceededError'));
    later.set('file 5', new Uint8Array(1));
    await settled(later);
    expect([await later.get('file 5'), (await later.get('file 4'))?.[0]]).toEqual([undefined, 4]);
  });
});

describe('a newer version', () => {
  it.each(['test', 'lake'])('of a table in %s is looked for once a minute at most, and not taken', async (catalog) => {
    const [bucket, tab] = [await serveBucket(TABLE), openSession()];
    await tab.sql(`${bucket.catalog()}; ${register(`${bucket.url}/db/t`)}`);
    const { table } = await tab.inspect.overview({ ...T, catalog });
    await bucket.writer.sql('INSERT INTO db.t VALUES (3)');
    bucket.asked();
    expect([await tab.inspect.newerVersion(table), bucket.asked()]).toEqual([undefined, []]);
    await tab.clock.sleep(60_000);
    const newer = { metadataLocation: expect.stringContaining('v3.metadata.json'), isReplaced: false };
    expect(await tab.inspect.newerVersion(table)).toMatchObject(newer);
    bucket.asked();
    expect([await tab.inspect.newerVersion(table), bucket.asked()]).toMatchObject([newer, []]);
    expect(await ids(tab)).toEqual([1, 2]);
  });

  it('may be another table, with fewer versions', async () => {
    const [bucket, tab] = [await serveBucket(TABLE), openSession()];
    await tab.sql(register(`${bucket.url}/db/t/metadata/v2.metadata.json`));
    await bucket.writer.sql('DROP TABLE db.t; CREATE TABLE db.t AS SELECT 9 AS id');
    await tab.clock.sleep(60_000);
    expect(await tab.inspect.newerVersion(T)).toMatchObject({ isReplaced: true });
    await tab.sql('REFRESH TABLE db.t');
    expect([await ids(tab), await tab.inspect.newerVersion(T)]).toEqual([[9], undefined]);
  });
});

describe('a secret for one table', () => {
  it.each([
    ['in its URL', (bucket) => register(`${bucket.url}/db/t?sv=1&sig=SECRET`)],
    ["in its metadata file's URL", (bucket) => register(`${bucket.url}/db/t/metadata/v2.metadata.json?token=SECRET`)],
    [
      'in io_properties',
      (bucket) =>
        register(
          's3://b/db/t',
          `, io_properties => map('s3.endpoint', '${bucket.endpoint}'${KEYS.replaceAll(' =', ',')}, 's3.session-token', 'SECRET')`,
        ),
    ],
  ])('%s reaches all its files, is shown and stored nowhere, and can be given again', async (_, statement) => {
    const [bucket, { load, pointers, files }] = [await serveBucket(TABLE), browser()];
    bucket.intercept = ({ url, rawHeaders }, response) =>
      !`${url}${rawHeaders}`.includes('SECRET') && !!response.writeHead(403).end();
    let tab = load();
    await tab.run(1, statement(bucket));
    await tab.run(2, `CALL system.snapshot('db.t', 'db.fork'); SELECT * FROM db.t`);
    expect([await ids(tab), await ids(tab, 'db.fork')].flat()).toEqual([1, 2, 1, 2]);
    const shown = [
      await tab.inspect.requests(1, ALL),
      await tab.inspect.requests(2, ALL),
      await tab.inspect.overview(T),
      await tab.catalogs(),
      await tab.rows('SELECT * FROM db.t.metadata_log_entries'),
      await pointers.get('local/directory'),
      [...files.files.values()].map((bytes) => Buffer.from(bytes).toString()),
    ];
    expect(inspect(shown, { depth: null, maxStringLength: null })).not.toContain('SECRET');

    tab = load();
    for (const table of ['db.t', 'db.fork'])
      expect(await tab.error(`SELECT * FROM ${table}`)).toMatchObject({
        code: 'ACCESS_DENIED',
        message: expect.stringContaining('forgotten'),
      });
    await tab.sql(statement(bucket));
    expect([await ids(tab), await ids(tab, 'db.fork')].flat()).toEqual([1, 2, 1, 2]);
  });

  it("goes to no file outside the table's folder, and a signature for one file to no other", async () => {
    const bucket = await serveBucket(
      `CREATE TABLE db.t (id int) TBLPROPERTIES ('write.data.path' = 's3://b/db/t2'); INSERT INTO db.t VALUES (1)`,
    );
    const map = `, map('s3://b/db/t2', '${bucket.url}/db/t2')`;
    for (const [query, signed] of [
      ['token=SECRET', 3],
      ['X-Amz-Signature=SECRET', 1],
    ] as const) {
      const tab = openSession();
      await tab.sql(register(`${bucket.url}/db/t/metadata/v2.metadata.json?${query}`, map));
      expect(await ids(tab)).toEqual([1]);
      expect(bucket.asked().map((url) => url.includes('SECRET'))).toEqual([0, 1, 2, 3].map((i) => i < signed));
    }
  });

  it.each([
    ['/db/none?sig=SECRET', 'NOT_FOUND'],
    ['/db/t?…', 'ANALYSIS'],
    ['me:SECRET@', 'UNSUPPORTED'],
  ])('is in no error and no log after %s', async (part, code) => {
    const [{ url }, tab] = [await serveBucket(TABLE), openSession()];
    const source = part.endsWith('@') ? `${url.replace('//', `//${part}`)}/db/t` : url + part;
    const error = await tab.run(1, register(source)).catch((thrown) => thrown);
    expect(error.code).toBe(code);
    expect(inspect([error, await tab.inspect.requests(1, ALL)], { depth: null })).not.toContain('SECRET');
  });

  it('is not needed again where there was only an endpoint', async () => {
    const [bucket, { load }] = [await serveBucket(TABLE), browser()];
    await load().sql(register('s3://b/db/t', `, io_properties => map('s3.endpoint', '${bucket.endpoint}')`));
    expect(await ids(load())).toEqual([1, 2]);
  });
});

it.each([
  (url) => `CALL system.add_files('db.mine', '\`parquet\`.\`${url}\`')`,
  (url) => `CREATE VIEW v AS SELECT * FROM read_file('${url}')`,
])("refuses to store a file's URL with its token (%#)", async (statement) => {
  const [bucket, tab] = [await serveBucket(TABLE), openSession()];
  const file = [...bucket.files.keys()].find((location) => location.endsWith('.parquet'))!;
  await tab.sql('CREATE TABLE db.mine (id int)');
  const error = await tab.error(statement(`${file.replace('s3://b', bucket.url)}?sig=SECRET`));
  expect(error).toMatchObject({ code: 'UNSUPPORTED', message: expect.stringContaining('would store') });
  expect(inspect(error, { depth: null })).not.toContain('SECRET');
});

it.each([
  ['a registered table', 'db.t'],
  ['a read-only catalog', 'lake.db.t'],
  ['a fork', 'db.fork'],
])('sends no write to the store of %s, whatever is called', async (_, table) => {
  const bucket = await serveBucket(`${TABLE}; INSERT OVERWRITE db.t VALUES (3); INSERT INTO db.t VALUES (4)`);
  bucket.files.set('s3://b/db/t/data/stray.parquet', new Uint8Array(10));
  const methods = new Set<string>();
  bucket.intercept = ({ method }) => (methods.add(method!), false);
  const tab = openSession();
  const properties = `, io_properties => map('s3.endpoint', '${bucket.endpoint}'${KEYS.replaceAll(' =', ',')})`;
  await tab.sql(`${bucket.catalog(KEYS)}; ${register('s3://b/db/t', properties)};
    CALL system.snapshot('lake.db.t', 'db.fork'); CREATE TABLE h USING hive AS SELECT 5 AS id`);
  const outcomes: string[] = [];
  for (const call of [
    "compute_table_stats('@')",
    "compute_partition_stats('@')",
    "rewrite_table_path('@', 's3://b', 's3://c', staging_location => 's3://b/staged')",
    "remove_orphan_files('@', location => 's3://b/db/t')",
    "add_files('@', 'db.h')",
    "rewrite_data_files('@', options => map('rewrite-all', 'true'))",
    "rewrite_manifests('@')",
    "expire_snapshots('@', TIMESTAMP '2999-01-01 00:00:00')",
  ]) {
    const run = tab.sql(`CALL system.${call.replace('@', table)}`);
    outcomes.push(
      await run.then(
        () => 'done',
        ({ code }) => code,
      ),
    );
  }
  expect([...methods]).toEqual(['GET']);
  const onFork = ['done', 'ANALYSIS', 'ANALYSIS', 'ANALYSIS', 'NOT_FOUND', 'done', 'done', 'done'];
  expect(outcomes).toEqual(table === 'db.fork' ? onFork : onFork.map(() => 'READ_ONLY'));
});

it("logs a statement's requests to a REST catalog", async () => {
  const rest = await serveRest();
  const tab = await rest.open({ token: 'SECRET' });
  for (const sql of [
    'CREATE TABLE r.ns.t (id int)',
    'INSERT INTO r.ns.t VALUES (1)',
    'SHOW TABLES IN r.ns',
    'DROP TABLE r.ns.t',
  ]) {
    rest.asked.length = 0;
    await tab.run(1, sql);
    const { items } = await tab.inspect.requests(1, ALL);
    const logged = items.filter(({ status }) => status).map(({ operation, location }) => [operation, location]);
    expect(logged).toEqual(rest.asked.map(({ method, url }) => [method, rest.url + url]));
    expect(logged).not.toEqual([]);
  }
});

it('lists a warehouse a folder at a time, and each table only once', async () => {
  const bucket = await serveBucket(`CREATE TABLE db.t PARTITIONED BY (id) AS SELECT id FROM range(3);
    CREATE TABLE a.b.metadata (id int); CREATE NAMESPACE empty`);
  const tab = openSession();
  await tab.sql(bucket.catalog());
  expect(await tab.column('SHOW NAMESPACES IN lake')).toEqual(['a', 'db', 'empty']);
  const first = bucket.asked().map((url) => new URLSearchParams(url.slice(2)));
  expect(first.filter((query) => query.get('delimiter') !== '/' || query.get('prefix')!.includes('/data'))).toEqual([]);
  expect((await tab.rows('SHOW TABLES IN lake.a.b'))[0][1]).toBe('metadata');
  bucket.asked();
  await tab.sql('SHOW TABLES IN lake.db');
  expect(new Set(bucket.asked().map((url) => new URLSearchParams(url).get('prefix')))).toEqual(new Set(['db/']));
  await bucket.writer.sql('DROP TABLE db.t');
  expect(await tab.rows('SHOW TABLES IN lake.db')).toEqual([]);
});

it('counts orphans where the folder can be listed, and never takes newer files for them', async () => {
  const [bucket, tab] = [await serveBucket(TABLE), openSession()];
  bucket.files.set('s3://b/db/t/data/stray.parquet', new Uint8Array(10));
  await tab.sql(`${register('s3://b/db/t', `, io_properties => map('s3.endpoint', '${bucket.endpoint}')`)};
    CALL system.register_table('db.web', '${bucket.url}/db/t')`);
  expect(await tab.inspect.orphans(T)).toEqual({ files: 1, bytes: 10, recentFiles: 0 });
  await expect(tab.inspect.orphans({ ...T, name: 'web' })).rejects.toMatchObject({ code: 'UNSUPPORTED' });
  await bucket.writer.sql('INSERT INTO db.t VALUES (3)');
  await expect(tab.inspect.orphans(T)).rejects.toThrow('newer version');
  await expect(tab.sql("CALL system.remove_orphan_files('db.t', dry_run => true)")).rejects.toThrow('newer version');
  expect(await ids(tab)).toEqual([1, 2]);
});

it('gives the right rows over plain HTTP with a fifth of the requests failing or cut short', async () => {
  const inserts = Array.from(
    { length: 5 },
    (_, i) => `INSERT INTO db.t SELECT id FROM range(${i * 20}, ${i * 20 + 20})`,
  );
  const bucket = await serveBucket(`CREATE TABLE db.t (id int) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read');
    ${inserts.join(';')}; DELETE FROM db.t WHERE id % 7 = 0`);
  const faults = [
    (response) => response.writeHead(206, { 'Content-Length': 900 }).write('PAR1', () => response.destroy()),
    (response) => response.writeHead(503).end(),
    (response) => response.destroy(),
  ];
  let count = 0;
  bucket.intercept = (_, response) => ++count % 5 === 0 && (faults[(count / 5) % 3](response), true);
  const tab = openSession();
  await tab.sql(register(`${bucket.url}/db/t`));
  expect(await ids(tab)).toEqual([...Array(100).keys()].filter((id) => id % 7 !== 0));
  expect(count).toBeGreaterThan(20);
});
