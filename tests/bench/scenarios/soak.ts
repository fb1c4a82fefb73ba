// A long day in one tab: the table stays the same size, so memory should too.
import { seededRandom } from '../../support/random';
import type { Scenario } from '../support/figures';
import { inNewTab, type Tab } from '../support/tab';

const STATEMENTS = 5000;
const STRETCH = 500;
const ROWS = 2000;
/** One statement in so many is typed into the editor, whose results and traces the workbench holds. */
const TYPED_EVERY = 49;

const SET_UP = `CREATE TABLE soak (id INT, part INT, n BIGINT, note STRING) USING iceberg PARTITIONED BY (part)
  TBLPROPERTIES ('write.metadata.delete-after-commit.enabled' = 'true', 'write.metadata.previous-versions-max' = '10',
    'write.delete.mode' = 'merge-on-read', 'write.merge.mode' = 'merge-on-read');
  INSERT INTO soak SELECT id, id % 4, 0, concat('row ', id) FROM range(${ROWS})`;

/** Every 50 statements end with these. */
const MAINTENANCE = [
  `DELETE FROM soak WHERE id >= ${ROWS}`,
  "CALL system.rewrite_data_files('soak', options => map('rewrite-all', 'true', 'remove-dangling-deletes', 'true'))",
  "CALL system.rewrite_manifests('soak')",
  "CALL system.expire_snapshots('soak', older_than => TIMESTAMP '2100-01-01 00:00:00', retain_last => 5)",
  "CALL system.remove_orphan_files('soak')",
];

function statementAt(index: number) {
  const random = seededRandom(index);
  const id = random.int(ROWS);
  const row = (id: number) => `(${id}, ${id % 4}, ${index}, 'note ${index}')`;
  return (
    MAINTENANCE[(index % 50) - 45] ??
    random.pick([
      `INSERT INTO soak VALUES ${row(ROWS + index)}`,
      `INSERT INTO soak SELECT id + ${ROWS}, part, n, note FROM soak WHERE id BETWEEN ${id} AND ${id + 5}`,
      `UPDATE soak SET n = n + ${index} WHERE id = ${id}`,
      `DELETE FROM soak WHERE id = ${id}`,
      `MERGE INTO soak t USING (VALUES ${row(id)}) s(id, part, n, note) ON t.id = s.id
        WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *`,
      `SELECT * FROM soak WHERE id = ${id}`,
      `SELECT part, count(*), sum(n) FROM soak WHERE id > ${id} GROUP BY part ORDER BY part`,
      `SELECT a.id, b.note FROM soak a JOIN soak b ON a.id = b.id + 1 WHERE a.id < ${id} ORDER BY 1 DESC LIMIT 100`,
      `SELECT count(*) + ${index} FROM soak.${random.pick(['files', 'snapshots', 'manifests'])}`,
    ])
  );
}

async function runStretch(tab: Tab, from: number) {
  for (let index = from; index < from + STRETCH; index++) {
    await (index % TYPED_EVERY === 0 ? tab.bench.run(statementAt(index)) : tab.sql(statementAt(index)));
  }
}

export const soak: Scenario = async function* () {
  const [early, late] = await inNewTab(async (tab) => {
    await tab.start();
    const idle = await tab.residentMemory();
    await tab.sql(SET_UP);
    const measure = async (from: number) => ({
      peak: await tab.peakMemory(() => runStretch(tab, from), idle),
      level: await tab.settledMemory(),
    });
    const first = await measure(0);
    for (let from = STRETCH; from < STATEMENTS - STRETCH; from += STRETCH) await runStretch(tab, from);
    return [first, await measure(STATEMENTS - STRETCH)];
  });
  yield {
    label: "the tab's size after 500 statements, and their peak",
    value: early.level,
    unit: 'MiB',
    memory: early.peak,
  };
  yield {
    label: "the tab's size after 5,000, and the peak of the last 500",
    value: late.level,
    unit: 'MiB',
    memory: late.peak,
  };
  yield { label: 'the later size over the earlier', value: (100 * late.level) / early.level, unit: '%', atMost: 120 };
};
