import { median, times, type Scenario } from '../support/figures';
import { inNewTab } from '../support/tab';

export const commits: Scenario = async function* () {
  const costs = await inNewTab(async (tab) => {
    await tab.start();
    await tab.sql('CREATE TABLE log (id INT, note STRING)');
    const all: number[] = [];
    while (all.length < 1020) all.push((await tab.sql(`INSERT INTO log VALUES (${all.length}, 'note')`)).ms);
    return all;
  });
  const [early, late] = [costs.slice(10, 30), costs.slice(1000)];
  yield times('one-row `INSERT`, commits 11–30', early);
  yield times('one-row `INSERT`, commits 1,001–1,020', late);
  yield { label: 'the later over the earlier', value: median(late) / median(early), unit: '×', atMost: 5 };
};
