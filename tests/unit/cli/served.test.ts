import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { runCommand } from '../../../src/cli/command';
import { RELAY_PATH, relayingFetch, TARGET_HEADER } from '../../../src/io/http/relay';
import { nodeFileIO } from '../../../src/io/node-fs';
import { remoteIO } from '../../../src/io/remote';
import { manualClock } from '../../../src/runtime/clock';
import { serveFiles } from '../../support/http';
import { openSession } from '../../support/session';

const home = mkdtempSync(`${tmpdir()}/bergy-`);
const [site, warehouse] = [`${home}/site`, `${home}/warehouse`];
const OWN_PAGE = { 'Sec-Fetch-Site': 'same-origin' };
const hadoop = (root: string, io = nodeFileIO) =>
  openSession({ warehouse: { catalog: new HadoopCatalog({ warehouse: root, io }) } });

beforeAll(async () => {
  mkdirSync(site);
  writeFileSync(`${site}/index.html`, '<head></head>');
  await hadoop(warehouse).sql(
    `CREATE TABLE sales.t (p string) PARTITIONED BY (p); INSERT INTO sales.t VALUES ('a b+/я')`,
  );
  for (const file of ['outside', 'warehouse/.env', 'warehouse/page.html']) writeFileSync(`${home}/${file}`, 'text');
  symlinkSync(`${home}/outside`, `${warehouse}/link`);
}, 60_000);
afterAll(() => rmSync(home, { recursive: true }));

/** Adds the header that a browser adds. */
const pageFetch: typeof fetch = (url, init) =>
  fetch(url, { ...init, headers: [...new Headers(init?.headers), ...Object.entries(OWN_PAGE)] });

async function bergy(...args: string[]) {
  let printed = '';
  const print = (text: string) => void (printed += text);
  const server: any = await runCommand(args, {
    site,
    version: '',
    defaultPort: 0,
    console: { log: print, error: print },
  });
  if (typeof server === 'number') throw new Error(printed);
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const served = JSON.parse(decodeURIComponent(/content="(.*?)"/.exec(await (await fetch(url)).text())![1]));
  const relayed = relayingFetch({ url: url + RELAY_PATH, origins: served.relay?.origins ?? [] }, pageFetch);
  return { url, served, relayed };
}

describe('a served folder', () => {
  it.each([
    ['', 'sales.t'],
    ['/sales', 'db.t'],
    ['/sales/t', 'db.t'],
  ])('at warehouse%s has the table %s', async (below, name) => {
    const { url, served } = await bergy(warehouse + below);
    expect(served.folder.firstTable.join('.')).toBe(name);
    const io = remoteIO(new Map([['s3.endpoint', url + served.folder.endpoint]]), { fetch: pageFetch });
    const tab = hadoop(`s3://${served.folder.bucket}`, io);
    expect(await tab.rows(`SHOW TABLES IN ${name.split('.')[0]}`)).toHaveLength(1);
    expect(await tab.rows(`SELECT * FROM ${name}`)).toEqual([['a b+/я']]);
  });

  it('is read-only, and shows nothing hidden or outside it', async () => {
    const folder = `${(await bergy(warehouse)).url}/_bergy/folder`;
    for (const name of ['.env', 'link', '..%2Foutside', '%'])
      expect((await pageFetch(`${folder}/${name}`)).status).toBe(404);
    expect(await (await pageFetch(`${folder}?prefix=`)).text()).not.toMatch(/\.env|link/);
    expect(await (await pageFetch(`${folder}?prefix=../`)).text()).not.toContain('<Key>');
    expect((await pageFetch(`${folder}/page.html`)).headers.get('Content-Type')).toBe('application/octet-stream');
    expect((await pageFetch(`${folder}/page.html`, { method: 'DELETE' })).status).toBe(405);
  });

  it('must hold a table', () => expect(bergy(site)).rejects.toThrow('no Iceberg table'));
});

it.each([{}, { 'Sec-Fetch-Site': 'same-site' }, { ...OWN_PAGE, Origin: 'http://127.0.0.1' }])(
  'neither the folder nor the relay answers a request with %j',
  async (headers) => {
    const target = await serveFiles(new Map());
    const { url } = await bergy(warehouse, '--relay', target.url);
    for (const path of ['/_bergy/folder/page.html', '/_bergy/folder?prefix=', RELAY_PATH]) {
      expect((await fetch(url + path, { headers: { ...headers, [TARGET_HEADER]: target.url } })).status).toBe(403);
    }
    expect(target.requests).toEqual([]);
  },
);

describe('the relay', () => {
  it("passes a request on as it was signed, and none of the browser's state either way", async () => {
    const target = await serveFiles(new Map(), {
      intercept(request, response) {
        const { method, url, headers } = request;
        response.writeHead(201, { ETag: 'e', 'Set-Cookie': 'a=b', 'Clear-Site-Data': '"*"' });
        request.toArray().then((body) => response.end(JSON.stringify({ method, url, headers, body: body.join('') })));
        return true;
      },
    });
    const { relayed } = await bergy('--relay', `${target.url}/`);
    const headers = { Authorization: 'signed', Cookie: 'c=d' };
    const reply = await relayed(`${target.url}/a%2Bb//c?d=%20`, { method: 'PUT', headers, body: 'bytes' });
    const seen = await reply.json();
    expect(seen).toMatchObject({ method: 'PUT', url: '/a%2Bb//c?d=%20', body: 'bytes' });
    expect(seen.headers).toMatchObject({
      authorization: 'signed',
      host: new URL(target.url).host,
      'content-length': '5',
    });
    expect(Object.keys(seen.headers).join()).not.toMatch(/cookie|bergy|sec-/);
    expect([reply.status, ...['ETag', 'Set-Cookie', 'Clear-Site-Data'].map((name) => reply.headers.get(name))]).toEqual(
      [201, 'e', null, null],
    );
  });

  it('reaches only the named origins, and leaves a redirect to the page', async () => {
    const other = await serveFiles(new Map([['/f', Uint8Array.of(49)]]));
    const target = await serveFiles(new Map(), {
      intercept: (_, response) => !!response.writeHead(307, { Location: `${other.url}/f` }).end(),
    });
    const { url, relayed } = await bergy('--relay', target.url);
    expect((await pageFetch(url + RELAY_PATH, { headers: { [TARGET_HEADER]: `${other.url}/f` } })).status).toBe(403);
    expect((await relayed(target.url, { redirect: 'manual' })).status).toBe(307);
    expect(other.requests).toEqual([]);
    expect(await (await relayed(target.url)).text()).toBe('1');
  });

  it('reports a server that does not reply as such', async () => {
    const target = await serveFiles(new Map(), { intercept: (_, response) => !!response.destroy() });
    const { relayed } = await bergy('--relay', target.url);
    const io = remoteIO(new Map(), { fetch: relayed, clock: manualClock() });
    await expect(io.read(`${target.url}/f`)).rejects.toThrow('No reply came from 127.0.0.1');
  });

  it.each(['*', 'host:80', 'https://*.test', 'https://host.test/path', 'https://u:p@host.test', 'file:///'])(
    'refuses the origin %s',
    (origin) => expect(bergy('--relay', origin)).rejects.toThrow('takes an origin'),
  );
});
