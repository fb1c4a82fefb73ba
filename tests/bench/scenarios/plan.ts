// Planning on a table of 100,000 files in 200 manifests, beside PyIceberg.
import { interleave, type Outcome, report } from '../support/compare';
import { withPeers } from '../support/peers';
import type { Tab } from '../support/tab';

const SELECTIVE = "day = '2024-03-01' and c2 < 50000000";
const UNPRUNED = 'c5 >= 42000000 and c5 < 42010000';
const ANOTHER = 'c5 >= 77000000 and c5 < 77020000';

async function explain(tab: Tab, where: string, first = ''): Promise<Outcome> {
  const outcome = await tab.measure(`${first}; EXPLAIN SELECT * FROM many_files WHERE ${where}`);
  return { ...outcome, rows: [[outcome.stats.filesRead]] };
}

export const plan = withPeers(['many_files'], async function* ({ inTab, register, measure, call }) {
  const cold = (where: string) =>
    interleave({
      Bergy: () => inTab([], (tab) => explain(tab, where, register('many_files'))),
      PyIceberg: () => measure('plan', where, false),
    });
  yield* report('a selective filter, cold', await cold(SELECTIVE), { PyIceberg: 1 });
  yield* report('a filter that prunes no manifest, cold', await cold(UNPRUNED), { PyIceberg: 0.5 });

  if (!process.env.BENCH_ALONE) await call('plan', SELECTIVE, false);
  const warm = await interleave({
    Bergy: () => inTab(['many_files'], (tab) => explain(tab, UNPRUNED).then(() => explain(tab, ANOTHER))),
    PyIceberg: () => measure('plan', ANOTHER, true),
  });
  yield* report('another filter on that column, warm', warm, { PyIceberg: 0.1 });
});
