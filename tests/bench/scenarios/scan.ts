import assert from 'node:assert/strict';
import { repeat, times, type Scenario } from '../support/figures';
import { inNewTab } from '../support/tab';
import { QUERIES, withTpch, writeTpch } from '../support/tables';

const RUNS = 3;

/** Each run is the first query on its tables, in a new profile whose engine has started. */
export const scan: Scenario = async function* () {
  await writeTpch();
  for (const [label, sql] of Object.entries(QUERIES)) {
    const runs = await repeat(RUNS, () => inNewTab((tab) => withTpch(tab, async () => (await tab.sql(sql)).ms)));
    yield times(`${label}, 3 million rows`, runs);
  }

  const runs = await repeat(RUNS, () =>
    inNewTab((tab) =>
      withTpch(tab, async (requests) => {
        const { ms, rows } = await tab.sql('SELECT * FROM lineitem LIMIT 100');
        assert.equal(rows.length, 100);
        const distinct = (urls: string[], ending: string) => new Set(urls.filter((url) => url.endsWith(ending))).size;
        return { ms, files: distinct(requests, '.parquet'), modules: distinct(tab.site.requests, '.wasm') };
      }),
    ),
  );
  yield times(
    '`LIMIT 100`',
    runs.map((run) => run.ms),
  );
  yield {
    label: '`LIMIT 100`: data files that the server was asked for',
    value: Math.max(...runs.map((run) => run.files)),
    unit: '',
    atMost: 1,
  };
  yield {
    label: '`LIMIT 100`: WebAssembly modules loaded',
    value: runs[0].modules,
    unit: '',
    atMost: 1,
  };
};
