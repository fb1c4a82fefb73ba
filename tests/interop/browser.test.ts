import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../../scripts/browser';
import { DIST, serve } from '../e2e/support/servers';
import { freshNamespace, openSpark, ROOT, unordered } from './support/engines';

const SCRIPT = `
  CREATE TABLE t USING iceberg PARTITIONED BY (bucket(3, id), kind) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read') AS
  SELECT id, concat('a/b ', id % 2) AS kind, CAST(id / 8 AS decimal(9, 3)) AS price, timestamp_seconds(id * 9999) AS ts,
    named_struct('tags', array('x', CAST(id AS string)), 'sizes', map('w', id)) AS details
  FROM (SELECT explode(sequence(1, 200)) AS id);
  UPDATE t SET price = NULL WHERE id % 7 = 0;
  DELETE FROM t WHERE id % 10 = 0`;

/** Runs in the page. Gives each file of the namespace `db`, by its path below the warehouse. */
async function readOpfs() {
  const files: [string, number[]][] = [];
  const walk = async (folder: FileSystemDirectoryHandle, above: string) => {
    for await (const entry of folder.values()) {
      const name = `${above}/${decodeURIComponent(entry.name)}`;
      if (entry.kind === 'directory') await walk(entry, name);
      else files.push([name, [...new Uint8Array(await (await entry.getFile()).arrayBuffer())]]);
    }
  };
  let folder = await navigator.storage.getDirectory();
  for (const name of ['bergy', 'local', 'db']) folder = await folder.getDirectoryHandle(name);
  await walk(folder, '/db');
  return files;
}

it('Spark reads a table that was written in Chromium, byte for byte as OPFS holds it', async () => {
  const site = await serve(DIST);
  onTestFinished(() => site.close());
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  const sql = (text: string) => page.evaluate(async (text) => (await (window as any).bergy.sql(text)).rows, text);
  await sql(SCRIPT);

  const copy = `${ROOT}/opfs`;
  for (const [name, bytes] of await page.evaluate(readOpfs)) {
    mkdirSync(path.dirname(copy + name), { recursive: true });
    writeFileSync(copy + name, Uint8Array.from(bytes));
  }
  const newest = (await sql('SELECT file FROM t.metadata_log_entries')).at(-1)[0];
  const namespace = freshNamespace();
  const spark = await openSpark(namespace);
  cpSync(newest.replace('bergy://local', copy), `${spark.folder}/t/metadata/v1.metadata.json`);
  // The files name each other by bergy:// locations, so Hadoop mounts the copy under that scheme.
  for (const [key, value] of Object.entries({
    '': 'org.apache.iceberg.spark.SparkCatalog',
    '.type': 'hadoop',
    '.warehouse': `file:${ROOT}/test`,
    '.hadoop.fs.bergy.impl': 'org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme',
    '.hadoop.fs.viewfs.mounttable.local.link./db': `file://${copy}/db`,
  })) {
    await spark.sql(`SET \`spark.sql.catalog.mounted${key}\` = ${value}`);
  }

  for (const [filter, count] of [
    ['true', 180],
    ["id IN (7, 10, 11) AND kind = 'a/b 1'", 2],
  ] as const) {
    const rows = await spark.sql(`SELECT * FROM mounted.${namespace}.t WHERE ${filter}`);
    expect(rows).toHaveLength(count);
    expect(unordered(rows)).toEqual(unordered(await sql(`SELECT * FROM t WHERE ${filter}`)));
  }
});
