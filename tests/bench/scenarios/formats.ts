import assert from 'node:assert/strict';
import { serve } from '../../e2e/support/servers';
import { median, repeat, times, type Scenario } from '../support/figures';
import { inNewTab } from '../support/tab';
import { openWarehouse, QUERIES, WAREHOUSE, writeLineitems, writeOnce, writeTpch } from '../support/tables';

const RUNS = 3;
/** Each format's namespace, and the most that it may take as a multiple of Parquet's time. */
const FORMATS = [
  { name: 'Parquet', namespace: 'tpch' },
  { name: 'ORC', namespace: 'orc', atMost: 3 },
  { name: 'Avro', namespace: 'avro', atMost: 8 },
];
const SCANS = {
  'filtered sum (TPC-H Q6)': QUERIES['filtered sum (TPC-H Q6)'],
  'every column': `SELECT max(l_orderkey), max(l_partkey), sum(l_quantity), sum(l_extendedprice), sum(l_discount), sum(l_tax),
    max(l_returnflag), max(l_linestatus), max(l_shipdate), sum(length(l_comment)) FROM lineitem`,
};

/** The same 3 million rows in each format, with its default codec. Each run is the first query in a new profile. */
export const formats: Scenario = async function* () {
  await writeTpch();
  for (const { namespace } of FORMATS.slice(1)) {
    await writeOnce(namespace, async () => {
      const { session } = openWarehouse();
      await session.sql(`CREATE NAMESPACE ${namespace}; USE ${namespace}`);
      await writeLineitems(session, `TBLPROPERTIES ('write.format.default' = '${namespace}')`);
    });
  }
  const server = await serve(WAREHOUSE, { cors: true });
  try {
    for (const [label, sql] of Object.entries(SCANS)) {
      let parquet;
      for (const { name, namespace, atMost } of FORMATS) {
        const runs = await repeat(RUNS, () =>
          inNewTab(async (tab) => {
            await tab.start();
            await tab.sql(`CALL system.register_table('db.lineitem', '${server.url}${namespace}/lineitem')`);
            return tab.sql(sql);
          }),
        );
        const ms = runs.map((run) => run.ms);
        parquet ??= { ms: median(ms), rows: runs[0].rows };
        assert.deepEqual(runs[0].rows, parquet.rows);
        yield times(`${label}, ${name}`, ms);
        if (atMost)
          yield { label: `${label}, ${name} against Parquet`, value: median(ms) / parquet.ms, unit: '×', atMost };
      }
    }
  } finally {
    server.close();
  }
};
