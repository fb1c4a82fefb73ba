import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { newTableMetadata } from '../../../src/catalog/definition';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { openSource } from '../../../src/catalog/registered';
import { purgeTable } from '../../../src/commit/purge';
import { createTable } from '../../../src/commit/transaction';
import { HttpIO } from '../../../src/io/http';
import { MemoryIO } from '../../../src/io/memory';
import { BergyError } from '../../../src/spec/errors';
import { serializeTableMetadata } from '../../../src/spec/metadata-json';
import { serveFiles } from '../../support/http';
import { testJob } from '../../support/job';
import { BY_P, expectError, insert, T, Tab } from '../../support/tables';

const ROOT = 'https://host/t';
const text = (content: string) => new TextEncoder().encode(content);
const version = (nowMs: number) =>
  text(serializeTableMetadata(newTableMetadata(BY_P, { uuid: 'u', location: 's3://old/t', nowMs })));

/** A host that holds these metadata files, each newer than the last. */
function hosting(names: string[], hint?: string, canList = false): Tab {
  const io = new MemoryIO();
  names.forEach((name, i) =>
    io.files.set(`${ROOT}/metadata/${name}`, name.includes('gz') ? gzipSync(version(i)) : version(i)),
  );
  if (hint !== undefined) io.files.set(`${ROOT}/metadata/version-hint.text`, text(hint));
  if (!canList) io.list = () => Promise.reject(new BergyError('UNSUPPORTED', 'HTTP cannot list.'));
  return new Tab(io);
}

const v = (...numbers: number[]) => numbers.map((n) => `v${n}.metadata.json`);
const register = (tab: Tab, source = ROOT, pathMap?: Map<string, string>) =>
  tab.catalog.registerTable(T, { source, pathMap }, testJob());
const nameOf = ({ metadataLocation }: { metadataLocation: string }) => metadataLocation.split('/').at(-1);

describe("a table's root", () => {
  it.each([
    ['a stale hint', hosting(v(3, 4, 5, 7), '3\n'), 'v5.metadata.json'],
    ['no hint, by number', hosting(v(10, 9), undefined, true), 'v10.metadata.json'],
    ['a hint whose file is gone', hosting(v(9, 10), '2', true), 'v10.metadata.json'],
    ['neither hint nor listing', hosting(v(1, 2)), 'v2.metadata.json'],
    ['an empty hint', hosting(v(1, 2), ''), 'v2.metadata.json'],
    [
      'a hint with a file name',
      hosting(['00002-ab.metadata.json'], '00002-ab.metadata.json'),
      '00002-ab.metadata.json',
    ],
    ['a hint with a stem', hosting(['00002-ab.metadata.json'], '00002-ab'), '00002-ab.metadata.json'],
    [
      "a catalog's names",
      hosting(['00009-z.metadata.json', '00010-a.metadata.json'], undefined, true),
      '00010-a.metadata.json',
    ],
  ])('leads to the current version with %s (pitfall 3)', async (_, tab, expected) => {
    expect(nameOf(await register(tab))).toBe(expected);
  });

  it('may be given with a slash, as its metadata folder or as its hint', async () => {
    for (const tail of ['/', '/metadata', '/metadata/', '/metadata/version-hint.text']) {
      expect(nameOf(await register(hosting(v(2), '2'), ROOT + tail))).toBe('v2.metadata.json');
    }
  });

  it('is refused where only a catalog knows which file was committed (pitfall 3)', async () => {
    const tab = hosting(['00002-a.metadata.json', '00002-b.metadata.json'], undefined, true);
    await expectError(register(tab), 'ANALYSIS', '00002-a.metadata.json and 00002-b');
    expect(nameOf(await register(tab, `${ROOT}/metadata/00002-b.metadata.json`))).toBe('00002-b.metadata.json');
  });

  it('registers nothing if it holds no table', async () => {
    const tab = hosting([]);
    expect((await expectError(register(tab), 'NOT_FOUND', ROOT)).location).toBe(ROOT);
    expect(await tab.catalog.tableExists(T)).toBe(false);
  });

  it('is found on hosts that answer a missing file with 403, or with their home page', async () => {
    const denying = hosting(v(1, 2), '1');
    denying.io.exists = async (location) =>
      denying.io.files.has(location) || Promise.reject(new BergyError('ACCESS_DENIED', '403'));
    const files = new Map([...denying.io.files].map(([location, bytes]) => [new URL(location).pathname, bytes]));
    const { url } = await serveFiles(files, {
      intercept: (request, response) =>
        !files.has(request.url!) && !!response.writeHead(200, { 'Content-Type': 'text/html' }).end('<!doctype html>'),
    });
    const paging = await openSource(new HttpIO(), `${url}/t`, {});
    expect([nameOf(await register(denying)), nameOf(paging)]).toEqual(v(2, 2));
  });
});

describe('gzipped metadata', () => {
  it.each(['v2.gz.metadata.json', 'v2.metadata.json.gz'])('is found and read as %s (pitfall 4)', async (name) => {
    expect((await register(hosting([...v(1), name], '1'))).metadata.lastUpdatedMs).toBe(1);
  });

  it('is told by its bytes, and not by its name (pitfall 4)', async () => {
    for (const [name, bytes] of [
      ['v1.gz.metadata.json', version(7)],
      ['v1.metadata.json', gzipSync(version(7))],
    ] as const) {
      const tab = hosting([], '1');
      tab.io.files.set(`${ROOT}/metadata/${name}`, bytes);
      expect((await register(tab)).metadata.lastUpdatedMs).toBe(7);
    }
  });

  it('names the file when it is damaged', async () => {
    const tab = hosting([], '1');
    tab.io.files.set(`${ROOT}/metadata/v1.metadata.json`, gzipSync(version(1)).subarray(0, 40));
    await expectError(register(tab), 'CORRUPT', 'v1.metadata.json');
  });
});

describe('a registered table', () => {
  async function published() {
    const io = new MemoryIO();
    const owner = new Tab(io, undefined, new HadoopCatalog({ warehouse: 'https://host', io }));
    await createTable(owner.catalog, T, BY_P, { job: testJob() }, insert('1a'));
    return { owner, reader: new Tab(io) };
  }

  it.each(['https://host/db/t', 'https://host/db/t/metadata/v1.metadata.json'])(
    'from %s stays put until it is refreshed',
    async (source) => {
      const { owner, reader } = await published();
      await register(reader, source);
      await owner.commit(insert('2a'));
      expect(await reader.another().rows()).toBe('1a');
      await reader.catalog.refreshTable(T, testJob());
      expect(await reader.another().rows()).toBe('1a 2a');
      expect(await reader.catalog.listTables(['db'])).toEqual([{ identifier: T, source }]);
    },
  );

  it('is read-only, and its files outlive even a purge', async () => {
    const { owner, reader } = await published();
    const table = await register(reader, 'https://host/db/t');
    await expectError(reader.commit(insert('2a')), 'READ_ONLY');
    await purgeTable(reader.catalog, table, testJob());
    expect([await reader.catalog.tableExists(T), await owner.rows()]).toEqual([false, '1a']);
  });

  it('keeps its path map through a reload', async () => {
    const tab = hosting(v(1), '1');
    await register(tab, ROOT, new Map([['s3://lake', 'https://mirror/lake']]));
    const { resolve } = await tab.another().load();
    expect([resolve('s3://lake/f'), resolve('s3://old/t/data/f')]).toEqual(['https://mirror/lake/f', `${ROOT}/data/f`]);
  });
});
