import { expect, test } from './support/test';
import { Workbench } from './support/workbench';

const TABS = 4;
const COMMITS = 100;

/** Runs in a tab. Every fourth commit adds one to the counter, which is tried again when it loses to another. */
async function commitMany({ tab, commits }: { tab: number; commits: number }) {
  const { sql } = (window as any).bergy;
  let increments = 0;
  for (let n = 0; n < commits; n++) {
    if (n % 4 !== tab) {
      await sql(`INSERT INTO ledger VALUES ('entry', ${tab * commits + n})`);
      continue;
    }
    for (const wanted = increments + 1; increments < wanted;) {
      try {
        await sql("UPDATE ledger SET n = n + 1 WHERE kind = 'counter'");
        increments++;
      } catch (error: any) {
        if (error.code !== 'COMMIT_CONFLICT') throw error;
      }
    }
  }
  return increments;
}

test('four tabs commit 100 times each to one table, and no commit is lost (pitfall 42)', async ({ bench, context }) => {
  test.setTimeout(600_000);
  const tabs = [bench];
  while (tabs.length < TABS) tabs.push(new Workbench(await context.newPage(), bench.url));
  for (const tab of tabs) await tab.open();
  await bench.sql(`
    CREATE TABLE ledger (kind STRING, n INT) USING iceberg PARTITIONED BY (kind);
    INSERT INTO ledger VALUES ('counter', 0)`);

  const increments = await Promise.all(
    tabs.map(({ page }, tab) => page.evaluate(commitMany, { tab, commits: COMMITS })),
  );

  expect(increments).toEqual([25, 25, 25, 25]);
  for (const tab of tabs) expect(await tab.sql("SELECT n FROM ledger WHERE kind = 'counter'")).toEqual([[100]]);
  const entries = [...Array(TABS * COMMITS).keys()].filter((n) => n % 4 !== Math.floor(n / COMMITS));
  expect((await bench.sql("SELECT n FROM ledger WHERE kind = 'entry' ORDER BY n")).flat()).toEqual(entries);
  const history = await bench.sql('SELECT snapshot_id, parent_id FROM ledger.snapshots ORDER BY committed_at');
  expect(history).toHaveLength(1 + TABS * COMMITS);
  expect(history.map(([, parent]) => parent)).toEqual([null, ...history.slice(0, -1).map(([id]) => id)]);
});
