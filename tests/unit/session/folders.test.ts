import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { blobSource, readZip } from '../../../src/formats/zip/read';
import { MemoryIO } from '../../../src/io/memory';
import { statementsFor } from '../../../src/ui/open/folders';
import { openSession } from '../../support/session';

const io = new MemoryIO();
await openSession({ warehouse: { catalog: new HadoopCatalog({ warehouse: 'hdfs://nn/wh', io }) } }).sql(`
  CREATE TABLE sales.t (id int, p string) PARTITIONED BY (p) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read');
  INSERT INTO sales.t VALUES (1, 'a b/я'), (2, 'a b/я'), (3, '50%'); DELETE FROM sales.t WHERE id = 2;
  CREATE TABLE sales.u (id int)`);

/** The files below a folder of the warehouse, as if that were now called `name`. */
function copyOf(folder: string, name: string): Record<string, Uint8Array> {
  const root = `hdfs://nn/wh/${folder}`;
  return Object.fromEntries(
    [...io.files].filter(([at]) => at.startsWith(root)).map(([at, bytes]) => [name + at.slice(root.length), bytes]),
  );
}

const blob = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>]);
const picked = (files: Record<string, Uint8Array>) =>
  Object.entries(files).map(([path, bytes]) => ({ path, file: blob(bytes) }));

async function opened(open: (inspect) => Promise<any>) {
  const tab = openSession();
  const folder = await open(tab.inspect);
  const statements = statementsFor(folder, { catalogs: await tab.catalogs(), current: await tab.current() });
  for (const { sql } of statements) await tab.sql(sql!);
  return { tab, folder, first: statements[0].table.join('.') };
}

describe.each([
  ['folder', (files) => opened((inspect) => inspect.openFolder('My Lake', picked(files)))],
  ['zip', (files) => opened((inspect) => inspect.openZip('My Lake.zip', blob(zipSync(files))))],
])('a %s', (_, open) => {
  it.each([
    ['a warehouse', copyOf('', 'backup/wh/'), ['sales.t', 'sales.u']],
    ['a namespace', copyOf('sales/', 'shop/'), ['shop.t', 'shop.u']],
    [
      'a table',
      { ...copyOf('sales/t/', 'trips/'), '__MACOSX/trips/metadata/._v1.metadata.json': Uint8Array.of(0) },
      ['db.trips'],
    ],
    ["a table's contents", copyOf('sales/t/', ''), ['db.my_lake']],
  ])('of %s has its tables, wherever they were written', async (_, files, tables) => {
    const { tab, folder, first } = await open(files);
    const listed = (await tab.catalogs())[1].namespaces.flatMap((each) => each.tables);
    expect(listed.map(({ namespace, name }) => `${namespace}.${name}`)).toEqual(tables);
    expect([folder.name, await tab.rows(`SELECT * FROM ${first} ORDER BY id`)]).toEqual([
      expect.stringMatching(/^my_lake/),
      [
        [1, 'a b/я'],
        [3, '50%'],
      ],
    ]);
  });

  it('is never changed, and can be forked', async () => {
    const { tab, first } = await open(copyOf('', 'wh/'));
    expect((await tab.error(`DELETE FROM ${first}`)).code).toBe('READ_ONLY');
    await tab.sql(`CALL system.snapshot('${first}', 'db.mine'); DELETE FROM db.mine WHERE id = 1`);
    expect(await tab.column('SELECT id FROM db.mine')).toEqual([3]);
  });

  it('goes to Spark at the location that its metadata records', async () => {
    const { tab, folder, first } = await open(copyOf('', 'wh/'));
    const table = { catalog: folder.name, namespace: ['sales'], name: 't' };
    const { script } = await tab.inspect.sparkJob(`SELECT * FROM ${first}`, [table]);
    expect(script).toContain('hdfs://nn/wh/sales/t/metadata/');
    expect(script).not.toContain('local://');
  });

  it('is refused if it holds no table, or only a Delta table', async () => {
    await expect(open({ 'a/notes.txt': Uint8Array.of(1) })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    const delta = { 'a/_delta_log/0.json': Uint8Array.of(1), 'a/p=1/0.parquet': Uint8Array.of(1) };
    await expect(open(delta)).rejects.toMatchObject({ hint: expect.stringContaining('Delta') });
  });
});

it('opens key=value folders of Parquet files as Hive tables, beside Iceberg tables', async () => {
  const plain = new MemoryIO();
  await openSession({ warehouse: { catalog: new HadoopCatalog({ warehouse: '/wh', io: plain }) } }).sql(
    'CREATE TABLE db.t AS SELECT 7 AS id',
  );
  const [, file] = [...plain.files].find(([location]) => location.endsWith('.parquet'))!;
  const files = {
    ...copyOf('sales/', 'wh/sales/'),
    'wh/Web Logs/day=1/a.parquet': file,
    'wh/Web Logs/day=2/000000_0': file,
    'wh/Web Logs/_SUCCESS': new Uint8Array(),
  };
  const { tab, folder } = await opened((inspect) => inspect.openZip('wh.zip', blob(zipSync(files))));
  expect([folder.tables.length, folder.hiveTables.length]).toEqual([2, 1]);
  expect(await tab.rows('SELECT id, int(day) FROM db.web_logs ORDER BY day')).toEqual([
    [7, 1],
    [7, 2],
  ]);
});

it('takes no name that would hide a local namespace', async () => {
  const { folder } = await opened((inspect) => inspect.openFolder('db', picked(copyOf('sales/', 'db/'))));
  expect(folder.name).toBe('db_2');
});

it.each(['', 'db/t', 's3://bucket', '/a/../t', 'C:\\t', 'https://host/t?sig=x', 's3://id:key@bucket/t'])(
  'exports no table for the location %j',
  async (location) => {
    const tab = openSession();
    await tab.sql('CREATE TABLE t (id int)');
    await expect(
      tab.inspect.exportTable({ catalog: 'test', namespace: ['db'], name: 't' }, location),
    ).rejects.toMatchObject({ code: 'ANALYSIS' });
  },
);

it('says that a folder must be dropped again', async () => {
  const error = await openSession().error(
    "CREATE CATALOG c WITH ('type' = 'hadoop', 'warehouse' = 'local://gone'); SELECT * FROM c.db.t",
  );
  expect([error.code, error.hint]).toEqual(['STORAGE', expect.stringContaining('again')]);
});

describe('a zip', () => {
  const TEXT = new TextEncoder().encode('abc'.repeat(100));
  const read = async (bytes: Uint8Array) =>
    Promise.all((await readZip(blobSource(blob(bytes)), 'z.zip', Infinity)).map((entry) => entry.read()));

  /** The same zip with Zip64's end records, which claim `count` entries. */
  function as64(zip: Uint8Array, count: number) {
    const [end, records] = [Buffer.from(zip.subarray(-22)), Buffer.alloc(76)];
    records.writeUInt32LE(0x06064b50, 0);
    [count, end.readUInt32LE(12), end.readUInt32LE(16)].forEach((value, i) =>
      records.writeBigUInt64LE(BigInt(value), 32 + 8 * i),
    );
    records.writeUInt32LE(0x07064b50, 56);
    records.writeBigUInt64LE(BigInt(zip.length - 22), 64);
    return Buffer.concat([zip.subarray(0, -22), records, end.fill(0xff, 8, 20)]);
  }

  it.each(['../x', 'a/../../x', '/etc/x', 'C:\\x', 'a\\..\\..\\x'])('with the entry %s is refused', async (name) => {
    await expect(read(zipSync({ [name]: TEXT }))).rejects.toMatchObject({
      code: 'CORRUPT',
      message: expect.stringContaining('leads out'),
    });
  });

  it('may be Zip64, with 100,000 entries at most', async () => {
    expect(await read(as64(zipSync({ a: TEXT }), 1))).toEqual([TEXT]);
    await expect(read(as64(zipSync({ a: TEXT }), 100_001))).rejects.toMatchObject({ code: 'LIMIT' });
  });

  it('is refused, unopened, if it unpacks to more than the quota', async () => {
    const zip = blobSource(blob(zipSync({ a: TEXT, b: TEXT })));
    expect(await readZip(zip, 'z.zip', 600)).toHaveLength(2);
    await expect(readZip(zip, 'z.zip', 599)).rejects.toMatchObject({ code: 'LIMIT' });
  });

  it.each([0, 6] as const)(
    'at level %d gives its bytes or a typed error, wherever it is damaged or cut',
    async (level) => {
      const zip = zipSync({ a: TEXT }, { level });
      for (let at = 0; at < zip.length; at++) {
        for (const spoiled of [zip.with(at, zip[at] ^ 0xff), zip.subarray(0, at)]) {
          const outcome = await read(spoiled).then(String, (error) => error.code);
          expect([String(TEXT), 'CORRUPT', 'LIMIT', 'UNSUPPORTED']).toContain(outcome);
        }
      }
    },
  );
});
