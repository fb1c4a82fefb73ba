// Installs the package outside the checkout, from a tarball and from a git URL, and runs a query in each copy.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { DEMO_TABLE_PATH } from '../src/lessons/starter';
import type { Bergy } from '../src/session/api';
import { launchBrowser } from './browser';

const { version } = JSON.parse(readFileSync('package.json', 'utf8')) as { version: string };
const scratch = mkdtempSync(path.join(tmpdir(), 'bergy-package-'));

function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
}

async function checkSite(url: string): Promise<void> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.waitForFunction(() => 'bergy' in window);
    const { rows } = await page.evaluate(
      (sql) => (window as unknown as { bergy: Bergy }).bergy.sql(sql),
      `CALL system.register_table(table => 'db.demo', metadata_file => '${url}${DEMO_TABLE_PATH}');
       CREATE TABLE t (n INT) USING iceberg;
       INSERT INTO t VALUES (20), (22);
       SELECT sum(n), (SELECT max(fare) > 0 FROM demo), (SELECT max(fare) > 0 FROM samples.trips) FROM t`,
    );
    assert.deepEqual(rows, [['42', true, true]]);
  } finally {
    await browser.close();
  }
}

async function checkInstall(name: string, source: string): Promise<void> {
  const folder = path.join(scratch, name);
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'package.json'), '{ "private": true }');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', source);
  // `--no` keeps npx from fetching another package of this name.
  assert.equal(run(folder, 'npx', '--no', '--', 'bergy', '--version'), version);

  // In a process group of its own, so that the server ends along with npx.
  const server = spawn('npx', ['--no', '--', 'bergy', '--port', '0'], {
    cwd: folder,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line ?? '')?.[0];
    assert.ok(url, 'bergy printed no URL.');
    await checkSite(url);
  } finally {
    if (server.pid && server.exitCode === null) process.kill(-server.pid);
  }
  console.log(`Installed from ${name}, bergy serves a working site.`);
}

try {
  run('.', 'npm', 'pack', '--loglevel=warn', '--pack-destination', scratch);
  await checkInstall('tarball', path.join(scratch, `bergy-${version}.tgz`));
  await checkInstall('git', `git+${pathToFileURL('.').href}#${run('.', 'git', 'rev-parse', 'HEAD')}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
