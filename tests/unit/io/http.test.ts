import { describe, expect, it } from 'vitest';
import { HttpIO } from '../../../src/io/http';
import { manualClock } from '../../../src/runtime/clock';
import { seededIds } from '../../../src/runtime/ids';
import { createMeter } from '../../../src/runtime/job';
import { serveFiles, type Quirks } from '../../support/http';

const ids = seededIds(7);
const FILE = Uint8Array.from({ length: 1000 }, () => Math.floor(ids.random() * 16));

async function open(quirks: Quirks = {}, options = {}) {
  const files = new Map([
    ['/f', FILE],
    ['/g', FILE],
    ['/empty', new Uint8Array()],
  ]);
  const server = await serveFiles(files, quirks);
  return { ...server, file: `${server.url}/f`, io: new HttpIO({ clock: manualClock(), ...options }) };
}

const SERVERS: Record<string, Quirks> = {
  'behaves well': {},
  'ignores Range': { ignoresRange: true },
  'hides Content-Range': { hidesContentRange: true },
  'hides Content-Range and refuses HEAD': { hidesContentRange: true, refusesHead: true },
  'refuses ranges that end past the file': { strictRanges: true },
  'refuses such ranges and hides Content-Range': { strictRanges: true, hidesContentRange: true },
  'stores gzip': { gzip: 'stored' },
  'stores gzip and hides Content-Range': { gzip: 'stored', hidesContentRange: true },
  'gives the gzipped length for HEAD': { gzip: 'dynamic', hidesContentRange: true },
};

describe.each(Object.entries(SERVERS))('a server that %s', (_, quirks) => {
  it.each([0, 600, 999, 1000, 1001, 1050, 2000, -1, NaN])(
    'gives the tail of a 1,000-byte file recorded as %d (pitfall 6)',
    async (hint) => {
      for (const count of [100, 5000]) {
        const { io, file } = await open(quirks);
        const { bytes, length } = await io.readTail(file, count, hint);
        expect(length).toBe(1000);
        expect(bytes.length).toBeGreaterThanOrEqual(Math.min(count, 1000));
        expect(bytes).toEqual(FILE.slice(-bytes.length));
      }
    },
  );

  it('gives ranges, and rejects one past the end (pitfall 52)', async () => {
    for (const [start, end] of [
      [0, 4],
      [100, 200],
      [900, 1000],
      [5, 5],
    ]) {
      const { io, file } = await open(quirks);
      expect(await io.readRange(file, start, end)).toEqual(FILE.slice(start, end));
      await expect(io.readRange(file, 900, 1001)).rejects.toMatchObject({ code: 'CORRUPT', location: file });
    }
  });

  it('gives the empty tail of an empty file', async () => {
    const { io, url } = await open(quirks);
    expect(await io.readTail(`${url}/empty`, 8, 100)).toEqual({ bytes: new Uint8Array(), length: 0 });
  });
});

describe('requests', () => {
  it('reads a tail with one range that needs no preflight, even without Content-Range (pitfall 51)', async () => {
    const { io, file, requests } = await open({ hidesContentRange: true });
    const meter = createMeter();
    await io.readTail(file, 100, 1000, { meter });
    expect(requests).toEqual([{ method: 'GET', url: '/f', range: 'bytes=900-1000' }]);
    expect(meter).toMatchObject({ requests: 1, bytesRead: 100 });
  });

  it('keeps a file that came whole, and hands out copies (pitfall 52)', async () => {
    const { io, file, requests } = await open({ ignoresRange: true });
    const { bytes } = await io.readTail(file, 5000, 1000);
    structuredClone(bytes, { transfer: [bytes.buffer] });
    expect(await io.readRange(file, 100, 200)).toEqual(FILE.slice(100, 200));
    expect(requests).toHaveLength(1);
  });

  it('forgets the oldest whole file when there is no room', async () => {
    const { io, url, requests } = await open({ ignoresRange: true }, { cacheBytes: 1500 });
    for (const name of ['f', 'f', 'g', 'f']) await io.readRange(`${url}/${name}`, 0, 1);
    expect(requests.map((request) => request.url)).toEqual(['/f', '/g', '/f']);
  });

  it('sends a URL as it was typed, and goes past the HTTP cache', async () => {
    const modes: unknown[] = [];
    const spy = (url, init) => (modes.push(init.cache), fetch(url, init));
    const { io, url, requests } = await open({}, { fetch: spy });
    await io.read(`${url}/%66?sig=a%2Bb`);
    expect(requests[0].url).toBe('/%66?sig=a%2Bb');
    expect(modes).toEqual(['no-store']);
  });

  it('bounds the requests in flight', async () => {
    let [running, most] = [0, 0];
    const spy = async (url, init) => {
      most = Math.max(most, ++running);
      return fetch(url, init).finally(() => running--);
    };
    const { io, file } = await open({}, { fetch: spy, concurrency: 3 });
    await Promise.all(Array.from({ length: 12 }, () => io.read(file)));
    expect(most).toBe(3);
  });

  it('does not take a front page that stands in for a missing file for that file', async () => {
    const intercept = (request, response) =>
      request.url === '/v9' && !!response.writeHead(200, { 'Content-Type': 'text/html' }).end('<!doctype html>');
    const { io, url } = await open({ intercept, refusesHead: true });
    expect(await Promise.all(['f', 'missing', 'v9'].map((name) => io.exists(`${url}/${name}`)))).toEqual([
      true,
      false,
      false,
    ]);
  });

  it('refuses to write, delete or list, and sends nothing', async () => {
    const { io, file, requests } = await open();
    await expect(io.write(file)).rejects.toMatchObject({ code: 'READ_ONLY' });
    await expect(io.delete(file)).rejects.toMatchObject({ code: 'READ_ONLY' });
    await expect(io.list(file)).rejects.toMatchObject({ code: 'UNSUPPORTED' });
    expect(requests).toEqual([]);
  });
});

describe('faults', () => {
  it.each([
    [404, 'NOT_FOUND', 1],
    [401, 'ACCESS_DENIED', 1],
    [403, 'ACCESS_DENIED', 1],
    [503, 'NETWORK', 7],
  ])('reports %d as %s after %d requests', async (status, code, count) => {
    const { io, file, requests } = await open({ intercept: (_, response) => !!response.writeHead(status).end() });
    await expect(io.readTail(file, 8, 1000)).rejects.toMatchObject({ code, location: file });
    expect(requests).toHaveLength(count);
  });

  it('returns the right bytes while replies fail, drop and break off', async () => {
    const faults = [
      (response) => response.writeHead(500).end(),
      (response) => response.destroy(),
      (response) => response.writeHead(206, { 'Content-Length': 100 }).write('abc', () => response.destroy()),
    ];
    let count = 0;
    const intercept = (_, response) => {
      const fault = faults[count++ % 4];
      fault?.(response);
      return !!fault;
    };
    const { io, file } = await open({ intercept });
    expect(await io.readRange(file, 100, 200)).toEqual(FILE.slice(100, 200));
    expect(await io.read(file)).toEqual(FILE);
  });

  it('waits as long as Retry-After asks', async () => {
    const clock = manualClock(0, 0);
    const intercept = (_, response) => clock.now() === 0 && !!response.writeHead(429, { 'Retry-After': 2 }).end();
    const { io, file } = await open({ intercept }, { clock });
    expect(await io.read(file)).toEqual(FILE);
    expect(clock.now()).toBe(2000);
  });

  it('names a host that has gone, after little waiting', async () => {
    const clock = manualClock(0, 0);
    const { io, file, url, close } = await open({}, { clock });
    await close();
    const message = expect.stringContaining(`No reply came from ${new URL(url).host}`);
    await expect(io.read(file)).rejects.toMatchObject({ code: 'NETWORK', message });
    expect(clock.now()).toBeLessThan(500);
  });

  it('never takes a blocked request for a missing file, and names both causes (pitfall 51)', async () => {
    const blocking = (url, init) =>
      init.mode === 'no-cors' ? fetch(url, init) : Promise.reject(new TypeError('Failed'));
    const { io, file } = await open({}, { fetch: blocking });
    await expect(io.exists(file)).rejects.toMatchObject({ code: 'NETWORK', hint: expect.stringMatching(/CORS.*403/) });
  });

  it('gives up on a server that never answers', async () => {
    const { io, file } = await open({ intercept: () => true }, { stallMs: 50 });
    await expect(io.read(file)).rejects.toMatchObject({ code: 'NETWORK', message: expect.stringContaining('in time') });
  });

  it('stops at a cancel', async () => {
    const cancel = new AbortController();
    const { io, file, requests } = await open({ intercept: () => (cancel.abort(), true) });
    await expect(io.read(file, { signal: cancel.signal })).rejects.toMatchObject({ name: 'AbortError' });
    expect(requests).toHaveLength(1);
  });

  it('refuses a URL that is not valid, and does not repeat a password', async () => {
    const { io, file, requests } = await open();
    await expect(io.read('http://')).rejects.toMatchObject({ code: 'NETWORK' });
    const error = await io.read(file.replace('//', '//me:secret@')).catch((thrown) => thrown);
    expect(error.code).toBe('UNSUPPORTED');
    expect(JSON.stringify(error.toData())).not.toContain('secret');
    expect(requests).toEqual([]);
  });
});
