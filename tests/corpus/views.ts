// `npm run test:corpus-views -- <folder> [pattern of names]`: opens every view on every readable table of a corpus.
// Each table is a folder with its files in table/, and a case.json that names `metadataFile` and may give a `pathMap`.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Locator } from 'playwright-core';
import { launchBrowser } from '../../scripts/browser';
import { registerStatement } from '../../src/ui/open/register';
import { VIEWS, watchActivity } from '../e2e/support/inspector';
import { DIST, serve } from '../e2e/support/servers';
import { Workbench } from '../e2e/support/workbench';

const [folder, only = ''] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder that holds the tables.');

const KINDS = ['Metadata file', 'Manifest list', 'Manifest', 'Data file', 'Position delete', 'Equality delete'];
const ERRORS = '[role="alert"], [aria-label*=", broken: "]';

const site = await serve(DIST);
const corpus = await serve(folder, { cors: true });
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
const settled = await watchActivity(page);
const bench = new Workbench(page, site.url);
const opened = new Map(KINDS.map((kind) => [kind, 0]));
let errors: string[] = [];
page.on('pageerror', ({ message }) => errors.push(`uncaught: ${message}`));

// Finding by role and clicking with the mouse are slow over thousands of steps, and other tests cover both.
const view = page.locator('[aria-label="Inspector"] [role="tabpanel"]');

/** Clicks the first that `target` finds, and notes the errors that then show. Resolves with whether there was one. */
async function visit(where: string, target: Locator) {
  const found = await target.evaluateAll(
    ([first]) => (first?.dispatchEvent(new MouseEvent('click', { bubbles: true })), !!first),
  );
  if (!found) return false;
  await settled();
  const shown = await page
    .locator(ERRORS)
    .evaluateAll((all) => all.map((each) => each.getAttribute('aria-label') ?? each.textContent));
  errors.push(...shown.map((text) => `${where}: ${text.replace(/\s+/g, ' ')}`));
  return true;
}

async function mustVisit(name: string, among: string) {
  if (!(await visit(name, page.locator(among, { hasText: name })))) errors.push(`${name}: it is not on the page`);
}

/** Visits each further part that a group of buttons switches to. */
async function visitParts(where: string, within: Locator) {
  const parts = within.locator('[aria-label^="Part of"] button');
  for (const [index, name] of (await parts.allTextContents()).entries()) {
    if (index > 0) await visit(`${where}, ${name}`, parts.nth(index));
  }
}

/** Expands the first and the last manifest, and opens one file of each kind. */
async function visitFiles() {
  for (const name of ['Files of manifest', 'Partition ']) {
    const closed = view.locator(`[aria-label^="${name}"][aria-expanded="false"]`);
    for (const node of [closed.first(), closed.last()]) await visit(name, node);
  }
  const dialog = page.locator('dialog');
  for (const kind of KINDS) {
    // The files of earlier snapshots may be gone from a table that is sound.
    const others = ['$=", earlier"', '$=", dropped"', ...(kind === 'Manifest' ? ['^="Manifest list"'] : [])];
    const nodes = `button[aria-label^="${kind}"]${others.map((other) => `:not([aria-label${other}])`).join('')}`;
    if (!(await visit(kind, view.locator(nodes)))) continue;
    opened.set(kind, opened.get(kind)! + 1);
    await visitParts(kind, dialog);
    await page.keyboard.press('Escape');
  }
}

async function visitViews(table: string) {
  await mustVisit('Query', '[aria-label="Mode"] button');
  await page.locator('[role="treeitem"]').getByText(table, { exact: true }).waitFor();
  await mustVisit(table, '[role="treeitem"]');
  for (const name of ['Plan', 'Changes', 'Requests', 'Rows'])
    await mustVisit(name, '[aria-label="Views of the result"] button');
  await mustVisit('Inspect', '[aria-label="Mode"] button');
  for (const name of VIEWS) {
    await mustVisit(name, '[aria-label="Views"] button');
    if (!(await view.textContent())?.trim()) errors.push(`${name}: it is blank`);
    await visitParts(name, view);
    if (name === 'Layers') await visitFiles();
  }
  await mustVisit('Verify', '[aria-label="Inspector"] button');
}

/** Some tables have lost files of their history, and a view is right to say so. A wrong path to a file is no such case. */
function namesLostFile(error: string, tableFolder: string) {
  const url = /(\S+) does not exist \(HTTP 404\)/.exec(error)?.[1];
  const present = readdirSync(tableFolder, { recursive: true, encoding: 'utf8' }).map((file) => path.basename(file));
  return url !== undefined && !present.includes(path.basename(decodeURIComponent(url)));
}

/** Resolves with the error's code and message if the engine refuses. */
function refusal(sql: string): Promise<{ code: string; message: string } | undefined> {
  return page.evaluate(
    (sql) =>
      (window as any).bergy.sql(sql).then(
        () => undefined,
        ({ code, message }) => ({ code, message }),
      ),
    sql,
  );
}

const counts = { passed: 0, failed: 0, unreadable: 0 };
try {
  await bench.open();
  const names = readdirSync(folder).filter((name) => new RegExp(only).test(name));
  for (const [index, name] of names.entries()) {
    const { metadataFile, needsPathMap, pathMap } = JSON.parse(
      readFileSync(path.join(folder, name, 'case.json'), 'utf8'),
    );
    const [root, table] = [`${corpus.url}${name}/table/`, `table_${index}`];
    const moves = Object.entries<string>(needsPathMap ? pathMap : {});
    const refused = await refusal(
      `${registerStatement({
        url: root + metadataFile,
        name: `db.${table}`,
        pathMap: moves.map(([from, to]) => ({ from: from.replace(/\/$/, ''), to: (root + to).replace(/\/$/, '') })),
      })}; SELECT * FROM ${table}`,
    );
    errors = [];
    if (!refused) await visitViews(table).catch((error) => errors.push(error.message));
    else if (refused.code !== 'UNSUPPORTED') errors.push(`${refused.code}: ${refused.message}`);
    const lost = refused ? [] : errors.filter((error) => namesLostFile(error, path.join(folder, name)));
    errors = errors.filter((error) => !lost.includes(error));

    const outcome = errors.length > 0 ? 'failed' : refused ? 'unreadable' : 'passed';
    counts[outcome]++;
    console.log(
      [`${outcome} ${name}${lost.length > 0 ? ', whose lost files are reported' : ''}`, ...new Set(errors)].join(
        '\n  ',
      ),
    );
    await refusal(`DROP TABLE IF EXISTS ${table}`);
    if (errors.length > 0) await bench.open();
    // Until the page has seen the drop, it may show this table's errors among the next one's.
    await page.locator('[role="treeitem"]').getByText(table, { exact: true }).waitFor({ state: 'detached' });
  }
} finally {
  await browser.close();
  site.close();
  corpus.close();
}
console.log(`\nFiles opened: ${[...opened].map(([kind, count]) => `${kind} ${count}`).join(', ')}`);
console.log(`${counts.passed} passed, ${counts.failed} failed, ${counts.unreadable} use what Bergy cannot read`);
if (counts.failed > 0 || counts.passed === 0) process.exitCode = 1;
