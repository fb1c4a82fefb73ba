import { describe, expect, it } from 'vitest';
import { HttpIO } from '../../../src/io/http';
import { MemoryIO } from '../../../src/io/memory';
import { createResolver, tablePaths } from '../../../src/io/resolver';
import { serveFiles } from '../../support/http';

const ROOT = 'https://host.test/copy';
const metadataLocation = `${ROOT}/metadata/v3.metadata.json`;
const resolve = (location: string, path: string, pathMap?: [string, string][]) =>
  createResolver({ metadataLocation, location, pathMap })(path);

describe('a moved table', () => {
  const SPELLINGS = [
    ['file:/a/t', 'file:///a/t', '/a/t', 'hdfs://namenode:8020/a/t', 'hdfs:///a/t'],
    ['./a/t', 'a/t'],
    ['s3://bucket/t', 's3a://bucket/t', 's3n://bucket/t'],
  ];

  it('is found however its location is spelled (pitfall 5)', () => {
    for (const group of SPELLINGS) {
      for (const location of group.flatMap((each) => [each, `${each}/`])) {
        for (const prefix of group)
          expect(resolve(location, `${prefix}/data/f.parquet`)).toBe(`${ROOT}/data/f.parquet`);
      }
    }
  });

  it('keeps all of a path below the location (pitfall 5)', () => {
    expect(resolve('s3://my-logs/logs', 's3://my-logs/logs/data/logs/f.parquet')).toBe(`${ROOT}/data/logs/f.parquet`);
    expect(resolve('/t', '/t/metadata/manifests/m0.avro')).toBe(`${ROOT}/metadata/manifests/m0.avro`);
    expect(resolve('.', './data/f')).toBe(`${ROOT}/data/f`);
    expect(resolve('s3://bucket', 's3://bucket/data/f')).toBe(`${ROOT}/data/f`);
  });

  it.each(['s3://b/t2/f', 's3://other/t/f', 'gs://b/t/f', 'https://elsewhere.test/t/f'])(
    'leaves %s, outside the location, as recorded (pitfall 5)',
    (path) => expect(resolve('s3://b/t', path)).toBe(path),
  );

  it('resolves a path under the old prefix and one under the new prefix alike (pitfall 5)', () => {
    expect(resolve('/t', `${ROOT}/data/a b`)).toBe(resolve('/t', '/t/data/a b'));
  });

  it('applies path_map first, by the longest prefix', () => {
    const map: [string, string][] = [
      ['/w/t', 'https://one.test'],
      ['/w/t/data/', 'https://two.test/x/'],
    ];
    expect(resolve('/w/t', '/w/t/data/f', map)).toBe('https://two.test/x/f');
    expect(resolve('/w/t', 'hdfs://nn/w/t/data/f', map)).toBe('https://two.test/x/f');
    expect(resolve('/w/t', '/w/t/data2/f', map)).toBe('https://one.test/data2/f');
  });

  it('takes a local table to be where it says, wherever its metadata is', () => {
    const local = createResolver({ metadataLocation: 'bergy://w/other/metadata/1.json', location: 'bergy://w/db/t' });
    expect(local('bergy://w/db/t/data/a=x%2Fy/f')).toBe('bergy://w/db/t/data/a=x%2Fy/f');
  });
});

describe("a table's FileIO", () => {
  it('escapes recorded paths once, and keeps the typed part as typed (pitfall 39)', async () => {
    const name = 'data/a+b=x%2Fy/#1 (é)?.parquet';
    const bytes = Uint8Array.of(1);
    const files = new Map(
      [`/my table/${name}`, '/my table/metadata/v 1.json', `/out/${name}`].map((key) => [key, bytes]),
    );
    const { url, requests } = await serveFiles(files);
    const opened = `${url}/my%20table/metadata/v%201.json?x=1`;
    const { io } = tablePaths(new HttpIO(), { metadataLocation: opened, location: 's3://b/t' });
    for (const path of [opened, `s3://b/t/${name}`, `${url}/out/${name}`]) expect(await io.read(path)).toEqual(bytes);
    expect(requests[1].url).toBe('/my%20table/data/a%2Bb=x%252Fy/%231%20%28%C3%A9%29%3F.parquet');
  });

  it.each(['s3://b/x/data/f', 'hdfs://nn/x/f', 'file:/x/f', '/x/f', 'x/f', '//x/f', 'bergy://local/db/t/f', 'data:,x'])(
    'never opens %s for a remote table, and suggests a path_map',
    async (path) => {
      const store = new MemoryIO();
      await store.write(path, Uint8Array.of(1));
      const { io } = tablePaths(store, { metadataLocation, location: 's3://b/t' });
      const refusal = { code: 'NOT_FOUND', location: path, hint: expect.stringContaining('path_map') };
      await expect(io.read(path)).rejects.toMatchObject(refusal);
      await expect(io.delete(path)).rejects.toMatchObject(refusal);
    },
  );

  it('keeps a remote table from local files even through path_map', async () => {
    const store = new MemoryIO();
    await store.write('bergy://local/db/t/f', Uint8Array.of(1));
    const { io } = tablePaths(store, { metadataLocation, location: '/t', pathMap: [['/t', 'bergy://local/db/t']] });
    await expect(io.read('/t/f')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });
});
