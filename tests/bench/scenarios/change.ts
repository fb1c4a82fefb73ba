// Writing, committing and merging, beside PyIceberg and Spark. Bergy writes to the browser's storage, and they to disk.
import { assertAgree, interleave, report, RUNS } from '../support/compare';
import { withPeers } from '../support/peers';
import { newTab } from '../support/tab';

export const append = withPeers(['million'], async function* ({ inTab, call, measure }) {
  const outcomes = await interleave({
    Bergy: () =>
      inTab(['million'], async (tab) => {
        await tab.sql('CREATE TABLE t PARTITIONED BY (part) AS SELECT * FROM million LIMIT 0');
        const outcome = await tab.measure('INSERT INTO t SELECT * FROM million');
        return { ...outcome, rows: (await tab.sql('SELECT count(*), count(DISTINCT part) FROM t')).rows };
      }),
    async PyIceberg() {
      await call('new_target');
      return { ...(await measure('write')), rows: (await call('written')).rows };
    },
  });
  yield* report('1 million rows into 50 partitions', outcomes, { PyIceberg: 3 });
});

export const commit = withPeers(['many_snapshots'], async function* ({ register, call, measure }) {
  const tab = await newTab();
  try {
    await tab.start();
    await tab.sql(`${register('many_snapshots')}; CALL system.snapshot('many_snapshots', 't')`);
    await call('copy_history');
    const contenders = {
      Bergy: () => tab.measure("INSERT INTO t VALUES (1, 'note')"),
      PyIceberg: async () => ({ ...(await measure('commit')), rows: [] }),
    };
    await interleave(contenders, 1);
    yield* report('one row, after 1,000 snapshots', await interleave(contenders, 5 * RUNS), { PyIceberg: 1 });
    const [[snapshots, rows]] = (await tab.sql('SELECT (SELECT count(*) FROM t.snapshots), count(*) FROM t')).rows;
    assertAgree([[snapshots, rows]], [[1001 + 5 * RUNS, 1001 + 5 * RUNS]], 'the snapshots and rows');
  } finally {
    await tab.close();
  }
});

const MERGE = `MERGE INTO merged t USING merge_source s ON t.l_orderkey = s.l_orderkey AND t.l_linenumber = s.l_linenumber
  WHEN MATCHED THEN UPDATE SET l_quantity = s.l_quantity + 1, l_comment = 'merged' WHEN NOT MATCHED THEN INSERT *`;
const CHECK = "SELECT count(*), sum(l_quantity), count_if(l_comment = 'merged') FROM merged";

export const merge = withPeers(['merge_target', 'merge_source'], async function* ({ inTab, call, measure }) {
  const inSpark = async () => {
    await call('spark', 'DROP TABLE IF EXISTS merged PURGE');
    await call('spark', 'CREATE TABLE merged AS SELECT * FROM merge_target');
    return { ...(await measure('spark', MERGE)), rows: (await call('spark', CHECK)).rows };
  };
  if (!process.env.BENCH_ALONE) await inSpark();
  const outcomes = await interleave({
    Bergy: () =>
      inTab(['merge_target', 'merge_source'], async (tab) => {
        await tab.sql("CALL system.snapshot('merge_target', 'merged')");
        return { ...(await tab.measure(MERGE)), rows: (await tab.sql(CHECK)).rows };
      }),
    Spark: inSpark,
  });
  yield* report('10,000 rows into 3 million, copy-on-write', outcomes, { Spark: 1 });
});
