// TPC-H's two scans, Q6 and Q1: beside the peers, with deletes, and at ten times the size. Each run is cold.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import { assertAgree, interleave, medianOf, type Outcome, report } from '../support/compare';
import { type Peers, withPeers } from '../support/peers';
import { inNewTab } from '../support/tab';
import { TPCH } from '../support/tpch';

const QUERIES = ['Q6', 'Q1'];

/** Opening the table counts, as it does for PyIceberg. */
function inBergy({ inTab, register }: Peers, table: string, query: string) {
  return inTab([], (tab) => tab.measure(`${register(table, 'lineitem')}; ${query}`));
}

async function bundleHyparquet() {
  const lib = { entry: 'tests/bench/peers/hyparquet.ts', formats: ['iife' as const], name: 'peer' };
  const built: any = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
  return built[0].output[0].code as string;
}

function inHyparquet({ folder, server, metadataFiles }: Peers, code: string, name: string): Promise<Outcome> {
  const files = readdirSync(path.join(folder, 'lineitem/data')).filter((file) => /^[^.].*\.parquet$/.test(file));
  const urls = JSON.stringify(files.map((file) => `${server.url}lineitem/data/${file}`));
  return inNewTab(async ({ bench: { page }, peakMemory }) => {
    await page.goto(`${server.url}${metadataFiles.lineitem}`);
    await page.evaluate(`${code}; window.peer = peer`);
    let outcome: any;
    const run = `(async (start) => ({ rows: await peer.${name}(${urls}), ms: performance.now() - start }))(performance.now())`;
    const memory = await peakMemory(async () => (outcome = await page.evaluate(run)));
    return { ...outcome, memory };
  });
}

export const aggregate = withPeers(['lineitem'], async function* (peers) {
  const code = await bundleHyparquet();
  for (const name of QUERIES) {
    const outcomes = await interleave({
      Bergy: () => inBergy(peers, 'lineitem', TPCH[name]),
      PyIceberg: () => peers.measure(name.toLowerCase(), 'lineitem'),
      hyparquet: () => inHyparquet(peers, code, name.toLowerCase()),
      DuckDB: () => peers.measure('duckdb', TPCH[name], ['lineitem']),
    });
    yield* report(name, outcomes, { PyIceberg: 3, hyparquet: 0.2 });
  }
});

export const deletes = withPeers(['lineitem_deletes'], async function* (peers) {
  const on = (branch: string) => TPCH.Q1.replace('FROM lineitem', `FROM lineitem VERSION AS OF '${branch}'`);
  const bars = { positions: 1.3, vectors: 1.3, equality: 2 };
  const expected = await peers.call('spark', on('positions').replace('FROM lineitem', 'FROM lineitem_deletes'));
  const clean: Outcome[] = [];
  const outcomes = await interleave(
    Object.fromEntries(
      Object.keys(bars).map((branch, i) => [
        branch,
        async () => {
          if (i === 0) clean.push(await inBergy(peers, 'lineitem_deletes', on('main')));
          return inBergy(peers, 'lineitem_deletes', on(branch));
        },
      ]),
    ),
  );
  assertAgree(outcomes.positions[0].rows, expected.rows, 'Spark');
  yield* report('Q1', { 'no deletes': clean });
  for (const [branch, all] of Object.entries(outcomes)) {
    const [time, , ratio] = report('Q1', { [branch]: all, 'no deletes': clean }, { 'no deletes': bars[branch] });
    yield* [time, ratio];
  }
});

export const scale = withPeers(['lineitem', 'lineitem_10'], async function* (peers) {
  for (const name of QUERIES) {
    const { small } = await interleave({ small: () => inBergy(peers, 'lineitem', TPCH[name]) });
    const { large } = await interleave({ large: () => inBergy(peers, 'lineitem_10', TPCH[name]) });
    const expected = await peers.call('duckdb', TPCH[name].replace('FROM lineitem', 'FROM lineitem_10'), [
      'lineitem_10',
    ]);
    assertAgree(large[0].rows, expected.rows, 'DuckDB');
    yield* report(name, { 'scale 10': large, 'scale 1': small }, { 'scale 1': 12 });
    const value = medianOf(large, 'memory') / medianOf(small, 'memory');
    yield { label: `${name}: memory at scale 10 over scale 1`, value, unit: '×', atMost: 1.5 };
  }
});
