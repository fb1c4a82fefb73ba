import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { runCommand } from '../../../src/cli/command';

const home = mkdtempSync(`${tmpdir()}/bergy-`);
const site = `${home}/site`;
mkdirSync(`${site}/assets`, { recursive: true });
writeFileSync(`${site}/index.html`, '<!doctype html>');
writeFileSync(`${site}/assets/a b.wasm`, '0123456789');
writeFileSync(`${home}/site-notes`, 'private');
symlinkSync(`${home}/site-notes`, `${site}/link`);
afterAll(() => rmSync(home, { recursive: true }));

async function bergy(args: string[], overrides = {}) {
  const printed = { out: '', err: '' };
  const console = { log: (text) => (printed.out += text), error: (text) => (printed.err += text) };
  const outcome: any = await runCommand(args, { site, version: '1.2.3', defaultPort: 0, console, ...overrides });
  if (typeof outcome === 'number') return { ...printed, status: outcome };
  onTestFinished(() => void outcome.close());
  return { ...printed, ...outcome.address() };
}

/** Unlike `fetch`, this sends the path and the Host header untouched. */
async function ask(path: string, options = {}) {
  const { port } = await bergy([]);
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, path, agent: false, ...options }, async (response) => {
      resolve({ ...response.headers, status: response.statusCode, body: (await response.toArray()).join('') });
    })
      .on('error', reject)
      .end();
  });
}

describe('the command', () => {
  it('listens on loopback and prints its URL', async () => {
    const { address, port, out } = await bergy(['--port', '0']);
    expect(address).toBe('127.0.0.1');
    expect(out).toContain(`http://127.0.0.1:${port}/`);
  });

  it('prints its version and its help', async () => {
    expect(await bergy(['--version'])).toMatchObject({ status: 0, out: '1.2.3' });
    expect(await bergy(['--help'])).toMatchObject({ status: 0, out: expect.stringContaining('--port') });
  });

  it.each([['--port', 'abc'], ['--port', '65536'], ['--port='], ['--port'], ['--prot'], ['extra']])(
    'refuses the arguments %s %s',
    async (...args) => expect(await bergy(args)).toMatchObject({ status: 2, err: expect.stringContaining('--help') }),
  );

  it('fails on a busy port that was asked for, and moves on from a busy default', async () => {
    const { port } = await bergy([]);
    expect(await bergy(['--port', `${port}`])).toMatchObject({ status: 1, err: expect.stringContaining('in use') });
    const moved = await bergy([], { defaultPort: port });
    expect(moved.err).toContain('in use');
    expect(moved.out).toContain(`:${moved.port}/`);
  });

  it('says when the site is not built', async () => {
    expect(await bergy([], { site: home })).toMatchObject({ status: 1, err: expect.stringContaining('npm run build') });
  });
});

describe('the server', () => {
  it('serves files with their media types', async () => {
    expect(await ask('/?table=x')).toMatchObject({
      body: '<!doctype html>',
      'content-type': 'text/html; charset=utf-8',
    });
    const head = { status: 200, body: '', 'content-type': 'application/wasm', 'content-length': '10' };
    expect(await ask('/assets/a%20b.wasm', { method: 'HEAD' })).toMatchObject(head);
  });

  it.each([
    ['2-4', { status: 206, body: '234', 'content-range': 'bytes 2-4/10' }],
    ['8-99', { status: 206, body: '89' }],
    ['7-', { status: 206, body: '789' }],
    ['-2', { status: 206, body: '89' }],
    ['10-12', { status: 416, 'content-range': 'bytes */10' }],
    ['0-1,4-5', { status: 200, body: '0123456789' }],
  ])('answers the range %s', async (range, reply) => {
    expect(await ask('/assets/a%20b.wasm', { headers: { Range: `bytes=${range}` } })).toMatchObject(reply);
  });

  it.each(['/../site-notes', '/%2e%2e%2fsite-notes', '/link', '/assets', '/%', '/%00', '/missing'])(
    'has no file at %s',
    async (path) => expect(await ask(path)).toMatchObject({ status: 404 }),
  );

  it('refuses other host names, and writes', async () => {
    expect(await ask('/', { headers: { Host: 'localhost.other.test' } })).toMatchObject({ status: 403 });
    expect(await ask('/', { method: 'PUT' })).toMatchObject({ status: 405 });
  });
});
