// All 22 queries of TPC-H at scale 1. Each engine has run a query once before it is timed.
import { interleave, medianOf, type Outcomes, report } from '../support/compare';
import { withPeers } from '../support/peers';
import { newTab } from '../support/tab';
import { TPCH, TPCH_TABLES } from '../support/tpch';

/** Such as `Q9,Q21`, for tuning. */
const ONLY = process.env.BENCH_QUERIES?.split(',');

export const tpch = withPeers(TPCH_TABLES, async function* ({ register, measure }) {
  const tab = await newTab();
  const all: Outcomes[] = [];
  try {
    await tab.start();
    for (const name of TPCH_TABLES) await tab.sql(register(name));
    for (const [name, text] of Object.entries(TPCH).filter(([name]) => ONLY?.includes(name) ?? true)) {
      const contenders = {
        Bergy: () => tab.measure(text),
        Spark: () => measure('spark', text),
        DuckDB: () => measure('duckdb', text, TPCH_TABLES),
      };
      await interleave(contenders, 1);
      const outcomes = await interleave(contenders);
      all.push(outcomes);
      for (const [engine, runs] of Object.entries(outcomes)) yield* report(name, { [engine]: runs });
    }
  } finally {
    await tab.close();
  }
  const mean = (engine: string) =>
    Math.exp(all.reduce((sum, each) => sum + Math.log(medianOf(each[engine])), 0) / all.length);
  const [ours, ...peers] = Object.keys(all[0]);
  for (const engine of [ours, ...peers]) yield { label: `geometric mean: ${engine}`, value: mean(engine), unit: 'ms' };
  for (const engine of peers) {
    const atMost = engine === 'Spark' ? 1 : undefined;
    yield { label: `geometric mean: ${ours} over ${engine}`, value: mean(ours) / mean(engine), unit: '×', atMost };
  }
});
