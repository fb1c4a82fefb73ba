import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, describe, expect, it } from 'vitest';
import { MemoryIO } from '../../../src/io/memory';
import { metered } from '../../../src/io/metered';
import { nodeFileIO } from '../../../src/io/node-fs';
import { routeByScheme } from '../../../src/io/router';
import { storedIO, type FileStore } from '../../../src/io/stored';
import { createMeter } from '../../../src/runtime/job';

const folder = mkdtempSync(`${tmpdir()}/bergy-`);
afterAll(() => rmSync(folder, { recursive: true }));

function blobStore(): FileStore {
  const blobs = new Map<string, Blob>();
  return {
    open: async (location) => blobs.get(location),
    put: async (location, bytes) => void blobs.set(location, new Blob([bytes])),
    remove: async (location) => void blobs.delete(location),
    list: async (prefix) => [...blobs.keys()].filter((location) => location.startsWith(prefix)),
  };
}

const BYTES = Uint8Array.of(0, 1, 2, 3, 4);

describe.each([
  ['memory', new MemoryIO(), 'bergy://w'],
  ['disk', nodeFileIO, `file://${folder}`],
  ["a browser's store", storedIO(blobStore()), 'bergy://w'],
])('files in %s', (_, io, root) => {
  it('are read whole, by range and by tail, into buffers that the caller owns', async () => {
    const file = `${root}/a/x=1%2F2/f`;
    await io.write(file, BYTES);
    const first = await io.read(file);
    structuredClone(first, { transfer: [first.buffer] });
    expect(await io.read(file)).toEqual(BYTES);
    expect(await io.readRange(file, 1, 3)).toEqual(Uint8Array.of(1, 2));
    expect(await io.readTail(file, 2, 999)).toEqual({ bytes: Uint8Array.of(3, 4), length: 5 });
    expect(await io.readTail(file, 9, 0)).toEqual({ bytes: BYTES, length: 5 });
    await expect(io.readRange(file, 3, 6)).rejects.toMatchObject({ code: 'CORRUPT', location: file });
  });

  it('are listed at any depth, without those of a folder with a longer name', async () => {
    for (const name of ['t/a/b', 't/c', 't2/d']) await io.write(`${root}/${name}`, BYTES);
    expect(await io.list(`${root}/t`)).toEqual([`${root}/t/a/b`, `${root}/t/c`]);
    expect(await io.list(`${root}/none/`)).toEqual([]);
  });

  it('are missing once deleted, and can be deleted again', async () => {
    const file = `${root}/gone`;
    await io.write(file, BYTES);
    expect(await io.exists(file)).toBe(true);
    await io.delete(file);
    await io.delete(file);
    expect(await io.exists(file)).toBe(false);
    await expect(io.read(file)).rejects.toMatchObject({ code: 'NOT_FOUND', location: file });
  });
});

it.each([
  ['memory', metered(new MemoryIO()), 'bergy://w'],
  ['disk', nodeFileIO, `file:${folder}`],
])('lets one of several racers create a file in %s', async (_, io, root) => {
  const won = await Promise.all([0, 1, 2].map((n) => io.create!(`${root}/race/f`, Uint8Array.of(n))));
  expect(won.filter(Boolean)).toHaveLength(1);
  expect(await io.read(`${root}/race/f`)).toEqual(Uint8Array.of(won.indexOf(true)));
  expect(await io.list(`${root}/race`)).toEqual([`${root}/race/f`]);
});

it('reports a full store as STORAGE', async () => {
  const io = storedIO({ ...blobStore(), put: () => Promise.reject(new DOMException('', 'QuotaExceededError')) });
  const full = { code: 'STORAGE', location: 'bergy://w/f', message: expect.stringContaining('full') };
  await expect(io.write('bergy://w/f', BYTES)).rejects.toMatchObject(full);
});

it('routes by scheme, meters what is read, and refuses other schemes', async () => {
  const io = routeByScheme({ bergy: metered(new MemoryIO()) });
  const meter = createMeter();
  await io.write('bergy://w/f', BYTES);
  await io.read('bergy://w/f', { meter });
  await io.readRange('bergy://w/f', 0, 2, { meter });
  await io.readTail('bergy://w/f', 1, 5, { meter });
  expect(meter.bytesRead).toBe(8);
  for (const location of ['s3://b/f', '/f', 'f', 'constructor://f']) {
    await expect(io.read(location)).rejects.toMatchObject({ code: 'UNSUPPORTED', location });
  }
});
