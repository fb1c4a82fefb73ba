// The same work on a table of 1,000 snapshots and 100,000 files, and on one ten times as large.
import assert from 'node:assert/strict';
import { serve } from '../../e2e/support/servers';
import type { Scenario } from '../support/figures';
import { folderOf, type History, ROWS_PER_FILE, writeLongHistory } from '../support/long-history';
import { inNewTab } from '../support/tab';

const USUAL: History = { snapshots: 1000, files: 100_000 };
const LARGE: History = { snapshots: 10_000, files: 1_000_000 };
/** Ten, and half as much again for noise and for caches that only the usual table fits. */
const MOST_GROWTH = 15;
const INSERT = "INSERT INTO fork VALUES (-1, DATE '2020-01-01')";
/** By default only the larger table has enough manifests for a commit to merge them. */
const merging = (enabled: boolean) =>
  `ALTER TABLE fork SET TBLPROPERTIES ('commit.manifest-merge.enabled' = '${enabled}', 'commit.manifest.min-count-to-merge' = '2')`;

interface Step {
  label: string;
  sql: string;
  /** Runs first, untimed. */
  before?: string;
  /** The first row, or the files that an `EXPLAIN` kept. */
  expected?: unknown[] | number;
}

function stepsFor({ snapshots, files }: History, url: string): Step[] {
  const rows = files * ROWS_PER_FILE;
  return [
    { label: 'open the table', sql: `CALL system.register_table('t', '${url}')` },
    { label: 'plan a filter that prunes no manifest', sql: 'EXPLAIN SELECT * FROM t WHERE id = 4200', expected: 1 },
    { label: 'plan every file', sql: 'EXPLAIN SELECT * FROM t', expected: files },
    {
      label: 'join `history` and `snapshots`',
      sql: 'SELECT count(*) FROM t.history JOIN t.snapshots USING (snapshot_id) WHERE is_current_ancestor',
      expected: [snapshots],
    },
    { label: 'add up `files`', sql: 'SELECT count(*), sum(record_count) FROM t.files', expected: [files, rows] },
    { label: 'add up `partitions`', sql: 'SELECT sum(file_count) FROM t.partitions', expected: [files] },
    { label: 'fork it', sql: "CALL system.snapshot('t', 'fork')", expected: [files] },
    { label: 'commit ten rows, one at a time', before: merging(false), sql: Array(10).fill(INSERT).join(';') },
    { label: 'delete a partition', sql: "DELETE FROM fork WHERE day = DATE '2020-01-01'" },
    { label: 'count the rows', sql: 'SELECT count(*) FROM fork', expected: [rows] },
    { label: 'commit a row, and merge all manifests', before: merging(true), sql: INSERT },
    { label: 'delete a partition from the merged manifests', sql: "DELETE FROM fork WHERE day = DATE '2020-01-01'" },
    { label: 'count the rows again', sql: 'SELECT count(*) FROM fork', expected: [rows] },
  ];
}

async function measure(history: History) {
  await writeLongHistory(history);
  const server = await serve(folderOf(history), { cors: true });
  return inNewTab(async (tab) => {
    await tab.start();
    const outcomes = [];
    for (const { label, before, sql, expected } of stepsFor(history, `${server.url}metadata/v1.metadata.json`)) {
      if (before) await tab.sql(before);
      const { ms, memory, rows, stats } = await tab.measure(sql);
      if (expected) assert.deepEqual(Array.isArray(expected) ? rows[0].map(Number) : stats.filesRead, expected, label);
      outcomes.push({ label, ms, memory });
    }
    return outcomes;
  }).finally(() => server.close());
}

export const growth: Scenario = async function* () {
  const [usual, large] = [await measure(USUAL), await measure(LARGE)];
  for (const [i, { label, ms, memory }] of large.entries()) {
    yield { label: `${label}: 10,000 snapshots, 1 million files`, value: ms, unit: 'ms', memory };
    yield { label: `${label}: over a tenth of that size`, value: ms / usual[i].ms, unit: '×', atMost: MOST_GROWTH };
  }
};
