import assert from 'node:assert/strict';
import type { Scenario } from '../support/figures';
import { inNewTab, type Tab } from '../support/tab';
import { ROWS, withTpch, writeTpch } from '../support/tables';

const SMALL_FILES = 2000;
const LIMIT_MIB = 1536;
const CHECKSUM = 'SELECT count(*), sum(hash(l_orderkey, l_partkey, l_shipdate, l_comment)) FROM copy';
const FORK = "CALL system.snapshot('db.lineitem', 'db.copy')";
const CONDITIONS = [
  "l_shipdate BETWEEN DATE '1994-01-01' AND DATE '1994-03-31'",
  "l_shipdate >= DATE '1998-06-01' AND l_returnflag = 'R'",
  "l_shipdate = DATE '1996-07-04'",
  'l_partkey = 4242',
  'l_partkey BETWEEN 70000 AND 72000 AND l_quantity < 10',
  "l_returnflag = 'N'",
];

/** Runs a rewrite from the editor, and checks that it showed its progress and changed no row. */
async function rewrite(tab: Tab, sql: string) {
  const { bench } = tab;
  const { rows } = await tab.sql(CHECKSUM);
  await bench.write(sql);
  const shown = new Set<string>();
  const start = performance.now();
  const memory = await tab.peakMemory(async () => {
    await bench.button('Run').click();
    await bench.status.getByText('Running…').waitFor();
    for (let text = ''; !/^1 row/.test(text); text = await bench.status.innerText()) {
      assert.doesNotMatch(text, /^Failed/);
      for (const [percent] of text.matchAll(/\d+%/g)) shown.add(percent);
      await bench.page.waitForTimeout(200);
    }
  });
  const ms = performance.now() - start;
  assert.ok(shown.size >= 3, `Progress showed only ${[...shown].join(', ')}.`);
  assert.deepEqual((await tab.sql(CHECKSUM)).rows, rows);
  return { ms, memory };
}

const fileCount = async (tab: Tab) => Number((await tab.sql('SELECT count(*) FROM db.copy.files')).rows[0][0]);

/** Opens the page anew, so that the memory of the set-up is not counted as idle. */
async function reload(tab: Tab) {
  await tab.bench.page.goto('about:blank');
  await tab.bench.open();
}

async function compact(tab: Tab) {
  await tab.sql(`CREATE TABLE copy PARTITIONED BY (truncate(${ROWS / 4 / SMALL_FILES}, l_orderkey)) AS SELECT * FROM lineitem;
    ALTER TABLE copy SET PARTITION SPEC ()`);
  assert.ok((await fileCount(tab)) >= SMALL_FILES);
  await reload(tab);
  const figures = await rewrite(tab, "CALL system.rewrite_data_files('db.copy')");
  assert.equal(await fileCount(tab), 1);
  return figures;
}

async function sort(tab: Tab, order: string) {
  await tab.sql(FORK);
  return rewrite(tab, `CALL system.rewrite_data_files('db.copy', sort_order => '${order}')`);
}

/** The measured share is that of the files which the engine's own plans keep. */
async function advise(tab: Tab) {
  await tab.sql(FORK);
  const query = (condition: string) => `SELECT max(l_tax) FROM copy WHERE ${condition}`;
  for (const condition of CONDITIONS) await tab.sql(query(condition));
  const { rows, ms } = await tab.sql("CALL system.advise_layout('db.copy')");
  const [, , , predicted, , statements] = rows[0];
  await tab.sql(statements);
  let measured = 0;
  for (const condition of CONDITIONS) {
    const plan = (await tab.sql(`EXPLAIN ${query(condition)}`)).rows;
    const [, , total, kept] = plan.find(([, level]) => level === 'bytes')!;
    measured += (1 - kept / total) / CONDITIONS.length;
  }
  return { ms, predicted: 100 * predicted, measured: 100 * measured };
}

const withTables = <T>(use: (tab: Tab) => Promise<T>) => inNewTab((tab) => withTpch(tab, () => use(tab)));

export const maintenance: Scenario = async function* () {
  await writeTpch();
  const rewrites = {
    'compacting 2,000 small files of 3 million rows': compact,
    'sorting 3 million rows': (tab: Tab) => sort(tab, 'l_shipdate, l_partkey'),
    'z-ordering them': (tab: Tab) => sort(tab, 'zorder(l_shipdate, l_partkey)'),
  };
  for (const [label, run] of Object.entries(rewrites)) {
    const { ms, memory } = await withTables(run);
    yield { label, value: ms, unit: 'ms' };
    yield { label: 'its peak memory', value: memory, unit: 'MiB', atMost: LIMIT_MIB };
  }
  const { ms, predicted, measured } = await withTables(advise);
  yield { label: '`advise_layout` on 3 million rows and 6 queries', value: ms, unit: 'ms' };
  yield { label: 'bytes skipped after applying its advice', value: measured, unit: '%' };
  yield { label: 'the error of its prediction', value: Math.abs(predicted - measured), unit: 'points', atMost: 10 };
};
