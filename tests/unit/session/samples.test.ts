import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { sampleFiles } from '../../../scripts/sample-files';
import { MemoryPointerStore } from '../../../src/catalog/local/store';
import { MemoryIO } from '../../../src/io/memory';
import { DEMO_TABLE_PATH, STARTER_QUERIES } from '../../../src/lessons/starter';
import { SAMPLES_PATH, withSamples } from '../../../src/session/samples';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { serveFiles } from '../../support/http';
import { openSession } from '../../support/session';

let site: Map<string, Uint8Array>;
beforeAll(async () => void (site = await sampleFiles()));

const bundle = async () => site.get(SAMPLES_PATH)!;
const TABLES = ['customers', 'orders', 'trips'];

/** Each call of the result is one load of the page, over the same storage. */
function browser() {
  const storage = { files: new MemoryIO(), pointers: new MemoryPointerStore() };
  return (download = bundle) => openSession({ warehouse: withSamples(memoryWarehouse(storage), download) });
}

const tablesOf = async (tab) => (await tab.rows('SHOW TABLES IN samples')).map((row) => row[1]);

it.each(STARTER_QUERIES)('gives rows for the starter query "$title" on a first visit', async ({ sql }) => {
  expect((await browser()().rows(sql)).length).toBeGreaterThan(0);
});

it('does not make other statements wait for the samples', async () => {
  const tab = browser()(() => new Promise(() => {}));
  const waiting = tab.run(1, 'SELECT * FROM samples.trips');
  await new Promise((resolve) => setTimeout(resolve));
  await tab.cancel(1);
  await expect(waiting).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(await tab.rows('CREATE TABLE t (n INT) USING iceberg; INSERT INTO t VALUES (1); SELECT * FROM t')).toEqual([
    [1],
  ]);
});

it('adds the samples once for tabs that open together, as tables that can be written to', async () => {
  const open = browser();
  const [one, two] = [open(), open()];
  await one.sql('INSERT INTO samples.customers (customer_id) VALUES (999)');
  expect(await tablesOf(two)).toEqual(TABLES);
  expect(await two.value('SELECT count(*) FROM samples.customers')).toBe('201');
});

it('adds the samples on the load after one that was cut short', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const open = browser();
  expect(await open(async () => (await bundle()).subarray(0, -1)).column('SHOW NAMESPACES')).toEqual(['db']);
  expect(await tablesOf(open())).toEqual(TABLES);
});

it('neither fetches nor restores samples that were dropped', async () => {
  const open = browser();
  await open().sql(`${TABLES.map((name) => `DROP TABLE samples.${name} PURGE;`).join('')} DROP NAMESPACE samples`);
  const download = vi.fn(bundle);
  expect(await open(download).column('SHOW NAMESPACES')).toEqual(['db']);
  expect(download).not.toHaveBeenCalled();
});

it('serves a demo table that opens from its root under any sub-path, with the rows of the sample', async () => {
  const { url } = await serveFiles(new Map([...site].map(([path, bytes]) => [`/a b/c/${path}`, bytes])));
  const tab = browser()();
  await tab.sql(`CALL system.register_table(table => 'db.demo', metadata_file => '${url}/a%20b/c/${DEMO_TABLE_PATH}')`);
  const rows = await tab.rows('SELECT * FROM demo ORDER BY trip_id');
  expect(rows.length).toBeGreaterThan(5000);
  expect(rows).toEqual(await tab.rows('SELECT * FROM samples.trips ORDER BY trip_id'));
});

it('forks a sample table, and the fork outlives it', async () => {
  const open = browser();
  await open().sql("CALL system.snapshot('samples.customers', 'db.mine'); DROP TABLE samples.customers PURGE");
  expect(await open().value('SELECT count(DISTINCT customer_id) FROM mine')).toBe('200');
});
