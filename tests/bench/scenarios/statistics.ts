import type { Scenario } from '../support/figures';
import { inNewTab } from '../support/tab';
import { withTpch, writeTpch } from '../support/tables';

export const statistics: Scenario = async function* () {
  await writeTpch();
  let ms = 0;
  const memory = await inNewTab((tab) =>
    withTpch(tab, async () => {
      await tab.sql("CALL system.snapshot('db.lineitem', 'db.mine')");
      return tab.peakMemory(async () => ({ ms } = await tab.sql("CALL system.compute_table_stats('db.mine')")));
    }),
  );
  yield { label: '`compute_table_stats` on 10 columns of 3 million rows', value: ms, unit: 'ms' };
  yield { label: 'its peak memory', value: memory, unit: 'MiB', atMost: 1024 };
};
