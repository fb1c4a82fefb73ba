import assert from 'node:assert/strict';
import type { Scenario } from '../support/figures';
import { inNewTab } from '../support/tab';
import { ROWS, withTpch, writeTpch } from '../support/tables';

export const write: Scenario = async function* () {
  await writeTpch();
  let ms = 0;
  const memory = await inNewTab((tab) =>
    withTpch(tab, async () => {
      await tab.sql('CREATE TABLE copy PARTITIONED BY (bucket(100, l_partkey)) AS SELECT * FROM lineitem LIMIT 0');
      const peak = await tab.peakMemory(
        async () => ({ ms } = await tab.sql('INSERT INTO copy SELECT * FROM lineitem')),
      );
      assert.deepEqual((await tab.sql('SELECT count(*), sum(record_count) FROM db.copy.partitions')).rows, [
        ['100', String(ROWS)],
      ]);
      return peak;
    }),
  );
  yield { label: '`INSERT … SELECT` of 3 million rows into 100 partitions', value: ms, unit: 'ms' };
  yield { label: 'its peak memory', value: memory, unit: 'MiB', atMost: 1024 };
};
