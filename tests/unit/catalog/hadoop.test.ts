import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { setLocation } from '../../../src/commit/actions/set-location';
import { updateProperties } from '../../../src/commit/actions/update-properties';
import { createTable } from '../../../src/commit/transaction';
import type { FileIO } from '../../../src/io/file-io';
import { MemoryIO } from '../../../src/io/memory';
import { nodeFileIO } from '../../../src/io/node-fs';
import { testJob } from '../../support/job';
import { BY_P, expectError, insert, properties, T, Tab } from '../../support/tables';

const open = (io: FileIO, warehouse = '/wh') =>
  new Tab(io as MemoryIO, undefined, new HadoopCatalog({ warehouse, io }));

async function created(io: FileIO = new MemoryIO(), warehouse?: string) {
  const tab = open(io, warehouse);
  await createTable(tab.catalog, T, BY_P, { job: testJob() });
  return tab;
}

it('lets one of several writers on disk have each version, and drops the stale checksum of the hint', async () => {
  const folder = await mkdtemp(path.join(tmpdir(), 'bergy-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const tab = await created(nodeFileIO, `file:${folder}`);
  const metadata = path.join(folder, 'db/t/metadata');
  await writeFile(path.join(metadata, '.version-hint.text.crc'), 'stale');
  await Promise.all(['1a', '2a', '3a'].map((rows) => open(nodeFileIO, `file:${folder}`).commit(insert(rows))));
  await tab.commit(insert('4a'));
  expect(await tab.rows()).toBe('1a 2a 3a 4a');
  const names = (await readdir(metadata)).filter((name) => !name.endsWith('.avro'));
  expect(names.sort()).toEqual([...[1, 2, 3, 4, 5].map((n) => `v${n}.metadata.json`), 'version-hint.text']);
  expect(await readFile(path.join(metadata, 'version-hint.text'), 'utf8')).toBe('5');
});

it('commits past a stale hint (pitfall 3)', async () => {
  const tab = await created();
  await tab.commit(insert('1a'));
  await tab.io.write('/wh/db/t/metadata/version-hint.text', new TextEncoder().encode('1'));
  expect((await tab.commit(insert('2a'))).table.metadataLocation).toBe('/wh/db/t/metadata/v3.metadata.json');
});

it('names gzipped metadata as Java looks for it (pitfall 4)', async () => {
  const tab = await created();
  await tab.commit(updateProperties({ set: properties({ 'write.metadata.compression-codec': 'gzip' }) }));
  expect((await tab.load()).metadataLocation).toBe('/wh/db/t/metadata/v2.gz.metadata.json');
});

it('keeps its files if it cannot tell whether the version was claimed', async () => {
  const tab = await created();
  const create = tab.io.create.bind(tab.io);
  tab.io.create = (...args) => create(...args).then(() => Promise.reject(new Error('The disk went away.')));
  await expectError(tab.commit(insert('1a')), 'COMMIT_UNKNOWN');
  expect(await tab.rows()).toBe('1a');
});

it('lists, resolves and drops by folder', async () => {
  const { catalog } = await created();
  await catalog.createNamespace(['a', 'b']);
  expect([await catalog.listNamespaces(), await catalog.listNamespaces(['A'])]).toEqual([
    [['a'], ['db']],
    [['a', 'b']],
  ]);
  expect((await catalog.loadTable({ namespace: ['DB'], name: 'T' }, testJob())).identifier).toEqual(T);
  await expectError(catalog.dropNamespace(['db']), 'ANALYSIS', 'db.t');
  await catalog.dropTable(T);
  expect(await catalog.listTables(['db'])).toEqual([]);
  await catalog.dropNamespace(['db']);
  await expectError(catalog.listTables(['db']), 'NOT_FOUND');
});

it('refuses what its layout cannot hold', async () => {
  const tab = await created();
  await expectError(tab.catalog.renameTable(T, { ...T, name: 'u' }), 'UNSUPPORTED');
  await expectError(tab.commit(setLocation('/elsewhere')), 'UNSUPPORTED');
  await expectError(tab.catalog.stageCreate({ ...T, name: '..' }, BY_P, testJob()), 'ANALYSIS', 'cannot be a folder');
});
