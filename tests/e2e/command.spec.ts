import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { runCommand } from '../../src/cli/command';
import { DEMO_TABLE_PATH } from '../../src/lessons/starter';
import { DIST, serve } from './support/servers';
import { expect, test } from './support/test';
import { Workbench } from './support/workbench';

const TABLE = path.join(DIST, DEMO_TABLE_PATH);
let server: Server;
test.afterEach(() => server.close().closeAllConnections());

async function bergy(...args: string[]): Promise<string> {
  const quiet = { log() {}, error: console.error };
  server = (await runCommand(args, { site: DIST, version: '', defaultPort: 0, console: quiet })) as Server;
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

test('a folder on the command line opens read-only, and only for its own page', async ({ page, site }) => {
  const bench = new Workbench(page, await bergy(TABLE));
  const table = `folder.db.${path.basename(TABLE)}`;
  await page.goto(bench.url);
  expect(await bench.sql(`SELECT min(trip_id) FROM ${table}`)).toEqual([['1']]);
  await expect(bench.status).toContainText('1,000 rows');
  await expect(bench.sql(`DELETE FROM ${table}`)).rejects.toThrow(/read-only/);

  await page.goto(site.url);
  const listing = `${bench.url}_bergy/folder?prefix=`;
  const [reply] = await Promise.all([
    page.waitForResponse(listing),
    page.evaluate((url) => void fetch(url, { mode: 'no-cors' }).catch(() => {}), listing),
  ]);
  expect(reply.status()).toBe(403);
});

test('the relay carries anonymous and signed requests to a server with no CORS headers', async ({ page }) => {
  const remote = await serve(TABLE, { base: '/lake/db/rides/' });
  const { origin } = new URL(remote.url);
  const signatures = new Set<string | undefined>();
  remote.intercept = ({ headers }) => !signatures.add(headers.authorization?.split('/')[0]);
  try {
    const bench = new Workbench(page, await bergy('--relay', origin));
    await page.goto(`${bench.url}?table=${encodeURIComponent(remote.url)}`);
    expect(await bench.sql('SELECT min(trip_id) FROM db.rides WHERE trip_id % 2 = 0')).toEqual([['2']]);
    await bench.sql(`CREATE CATALOG lake WITH ('type' = 'hadoop', 'warehouse' = 's3://lake', 's3.endpoint' = '${origin}',
      's3.access-key-id' = 'id', 's3.secret-access-key' = 'key')`);
    expect(await bench.sql('SELECT min(trip_id) FROM lake.db.rides WHERE trip_id % 2 = 0')).toEqual([['2']]);
    expect([...signatures]).toEqual([undefined, 'AWS4-HMAC-SHA256 Credential=id']);
  } finally {
    remote.close();
  }
});
