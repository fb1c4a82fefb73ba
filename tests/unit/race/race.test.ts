import { describe, expect, it } from 'vitest';
import { createScratch } from '../../../src/session/scratch';
import { CommitRace, rulesStatement } from '../../../src/ui/race/race';

const TABLE = { catalog: 'test', namespace: ['db'], name: 't' };
const QUERY = 'SELECT * FROM t';
/** Two data files, neither of which a statement below empties. */
const START = [
  ['Ada', 100],
  ['Bo', 50],
  ['Cy', 20],
];
const SETUP = `CREATE TABLE t (name STRING, n INT) USING iceberg;
  INSERT INTO t VALUES ('Ada', 100), ('Bo', 50); INSERT INTO t VALUES ('Cy', 20)`;

// Each statement, with the rows that it takes out of and puts into the table that it read.
const append = (name, n) => ({
  kind: 'append',
  sql: `INSERT INTO t VALUES ('${name}', ${n})`,
  effect: () => ({ gone: [], added: [[name, n]] }),
});
const update = (where, matches, by) => ({
  kind: 'update',
  sql: `UPDATE t SET n = n + ${by} WHERE ${where}`,
  effect: (rows) => ({ gone: rows.filter(matches), added: rows.filter(matches).map(([name, n]) => [name, n + by]) }),
});
const pay = (who, by) => update(`name = '${who}'`, ([name]) => name === who, by);
const deleteAda = {
  kind: 'delete',
  sql: "DELETE FROM t WHERE name = 'Ada'",
  effect: (rows) => ({ gone: rows.filter(([name]) => name === 'Ada'), added: [] }),
};
const compaction = {
  kind: 'compaction',
  sql: "CALL system.rewrite_data_files('t', options => map('rewrite-all', 'true'))",
  effect: () => ({ gone: [], added: [] }),
};

/**
 * `fails` is the validation that Java fails a statement with, if the other one committed after it read the table.
 * It follows SparkWrite, SparkPositionDeltaWrite and BaseRewriteFiles.
 */
const PAIRS = [
  { title: 'append/append', A: append('Di', 1), B: append('Ed', 2), fails: () => undefined },
  {
    title: 'update/update of one row',
    A: pay('Ada', 1),
    B: pay('Ada', 10),
    fails: (_, { isolation, mode }) =>
      isolation === 'serializable' ? 'added-data' : mode === 'copy-on-write' ? 'still-live' : 'added-deletes',
  },
  {
    title: 'compaction/delete',
    A: compaction,
    B: deleteAda,
    fails: (kind, { mode }) =>
      mode === 'copy-on-write' ? 'still-live' : kind === 'delete' ? 'referenced-exist' : 'deletes-on-replaced',
  },
  {
    // A position delete file has no bounds for `name`, so it may match any filter.
    title: 'update/update of two files',
    A: pay('Ada', 1),
    B: pay('Cy', 10),
    fails: (_, { mode }) => (mode === 'merge-on-read' ? 'added-deletes' : undefined),
    sampled: true,
  },
  {
    title: 'update/append of a matching row',
    A: update('n >= 100', ([, n]) => n >= 100, 1),
    B: append('Di', 500),
    fails: (kind, { isolation }) => (kind === 'update' && isolation === 'serializable' ? 'added-data' : undefined),
    sampled: true,
  },
];

const RULES = ['serializable', 'snapshot'].flatMap((isolation) =>
  ['copy-on-write', 'merge-on-read'].map((mode) => ({ isolation, mode })),
);

/** The protocol on paper, which knows nothing of the engine: the state after one more step by `name`. */
function onPaper(state, name, pair, rules) {
  const { commits, rows } = state;
  const own = state[name];
  const become = (change, table = {}) => ({ ...state, ...table, [name]: { ...own, ...change } });
  switch (own.next) {
    case 'read':
      return become({ next: 'write', read: commits, effect: pair[name].effect(rows) });
    case 'write':
      return become({ next: 'validate' });
    case 'retry':
      return become({ next: 'validate' });
    case 'validate': {
      const failed = commits > own.read ? pair.fails(pair[name].kind, rules) : undefined;
      return become(failed ? { next: undefined, ending: 'conflict', failed } : { next: 'swap', base: commits });
    }
    default: {
      if (own.base !== commits) return become({ next: 'retry' });
      const after = [...rows.filter((row) => !own.effect.gone.includes(row)), ...own.effect.added];
      return become({ next: undefined, ending: 'committed' }, { commits: commits + 1, rows: after });
    }
  }
}

const FIRST = { commits: 0, rows: START, A: { next: 'read' }, B: { next: 'read' } };

/** Every order in which the two can take their steps, each step with the state that it must lead to. */
function interleavings(pair, rules, state = FIRST) {
  const movers = ['A', 'B'].filter((name) => state[name].next);
  if (movers.length === 0) return [[]];
  return movers.flatMap((name) => {
    const after = onPaper(state, name, pair, rules);
    return interleavings(pair, rules, after).map((rest) => [{ name, after }, ...rest]);
  });
}

const sorted = (rows) => rows.toSorted((a, b) => String(a).localeCompare(String(b)));

async function start(rules = {}) {
  const scratch = createScratch();
  await scratch.sql(SETUP);
  const race = await CommitRace.start(scratch, TABLE, rulesStatement(TABLE, rules));
  return { scratch, race, state: race.state };
}

async function finish(race, name, sql) {
  const stages = [];
  for (const lane = race.state.writers[name]; lane.next; await race.step(name, sql)) stages.push(lane.next);
  return stages;
}

async function orphansOf(scratch) {
  await scratch.wait(7 * 86_400_000);
  const { rows } = await scratch.sql("CALL system.remove_orphan_files('t', dry_run => true)");
  return rows.flat().sort();
}

describe.each(PAIRS)('the race $title', (pair) => {
  it.each(RULES)('ends as Java allows in each interleaving: $isolation, $mode', { timeout: 300_000 }, async (rules) => {
    const all = interleavings(pair, rules);
    // Four steps each give 70 orders. A retry comes after the other writer's last step, and so adds none.
    expect(all).toHaveLength(70);
    for (const [index, order] of all.entries()) {
      if (pair.sampled && index % 10 !== 0) continue;
      const { race, state } = await start(rules);
      const where = order.map(({ name }) => name).join('');
      // The reader comes in at another step each time, and reads only at the end.
      const holdsAfter = index % order.length;
      for (const [at, { name, after }] of order.entries()) {
        await race.step(name, pair[name].sql);
        const { next, ending, notes } = state.writers[name];
        const failed = notes.flatMap(({ checks = [] }) => checks).find(({ passed }) => !passed)?.check;
        expect({ next, ending, failed, rows: sorted(state.table.rows) }, `step ${at + 1} of ${where}`).toEqual({
          next: after[name].next,
          ending: after[name].ending,
          failed: after[name].failed,
          rows: sorted(after.rows),
        });
        if (at === holdsAfter) await race.hold();
      }
      await race.read(QUERY);
      expect(sorted(state.reader.result.rows), where).toEqual(sorted(order[holdsAfter].after.rows));
      expect(state.versions, where).toHaveLength(1 + order.at(-1).after.commits);
      // A writer that gave up has deleted all that it wrote.
      const left = ['A', 'B'].flatMap((name) => state.writers[name].pending).filter((path) => state.stored.has(path));
      expect(left, where).toEqual([]);
    }
  });
});

describe('a crash', () => {
  const cases = [append('Di', 1), pay('Ada', 1), deleteAda, compaction].flatMap((statement) =>
    ['copy-on-write', 'merge-on-read'].map((mode) => ({ ...statement, mode })),
  );

  it.each(cases)('at any step of $kind, $mode, leaves all of it or none', { timeout: 120_000 }, async (statement) => {
    const other = append('Ed', 2);
    const { gone, added } = statement.effect(START);
    const before = [...START, ['Ed', 2]];
    const after = [...before.filter((row) => !gone.includes(row)), ...added];
    // B commits just before A's swap, so A takes seven steps: read, write, validate, swap, retry, validate, swap.
    for (let steps = 1; steps <= 7; steps++) {
      const { scratch, race, state } = await start({ mode: statement.mode });
      for (let step = 1; step <= steps; step++) {
        if (step === 4) await finish(race, 'B', other.sql);
        await race.step('A', statement.sql);
      }
      await race.crash('A');
      await race.step('A', statement.sql);
      await finish(race, 'B', other.sql);
      expect([state.writers.A.ending, state.writers.B.ending]).toEqual([
        steps < 7 ? 'crashed' : 'committed',
        'committed',
      ]);
      expect(sorted((await scratch.peek(QUERY)).rows)).toEqual(sorted(steps < 7 ? before : after));
      expect(state.orphans.length > 0).toBe(steps > 1 && steps < 7);
      expect(state.orphans.toSorted()).toEqual(await orphansOf(scratch));
    }
  });
});

describe('the race', () => {
  it('says what happened, and lets the loser run again', async () => {
    const { race, state } = await start();
    for (const name of 'AAABBBABBB') await race.step(name, pay('Ada', name === 'A' ? 1 : 10).sql);
    const { notes } = state.writers.B;
    expect(notes.map(({ title }) => title)).toEqual([
      'Read v2, at snapshot S2',
      'Wrote 1 data file',
      'Validated against v2',
      'Lost the swap',
      'Retry: read v3, at snapshot S3',
      'Validation failed',
      'Gave up',
    ]);
    expect(notes[3].text).toContain('A had moved it to v3');
    expect(notes[5].checks.at(-1).text).toMatch(/^A's S3 added rows/);
    await race.renew('B');
    await finish(race, 'B', pay('Ada', 10).sql);
    expect(state.table).toMatchObject({ rows: [['Ada', 111], ...START.slice(1)], by: ['B', undefined, undefined] });
  });

  it('gives the same files each time', async () => {
    const run = async () => {
      const { race, state } = await start();
      for (const name of 'ABABABABBBB') await race.step(name, append(name, 1).sql);
      return [...state.stored];
    };
    expect(await run()).toEqual(await run());
  });

  it.each([
    ['ALTER TABLE t ADD COLUMN m INT', 'read validate swap', 'committed'],
    [`BEGIN; ${deleteAda.sql}; ${pay('Bo', 1).sql}; COMMIT`, 'read write read write validate swap', 'committed'],
    [`${deleteAda.sql}; ${pay('Bo', 1).sql}`, 'read write validate swap read write validate swap', 'committed'],
    ['INSERT INTO t SELECT name, n / 0 FROM t', 'read write', 'failed'],
    [QUERY, 'read', 'unchanged'],
    ['UPDATE', 'read', 'failed'],
    ['', 'read', 'failed'],
  ])('steps through "%s"', async (sql, stages, ending) => {
    const { race, state } = await start();
    expect((await finish(race, 'A', sql)).join(' ')).toBe(stages);
    expect(state.writers.A.ending).toBe(ending);
  });

  it('keeps the reader to queries, and lets it catch up', async () => {
    const { race, state } = await start();
    await race.hold();
    await race.read('COMMIT');
    expect(state.reader.note.text).toContain('only queries');
    await finish(race, 'A', deleteAda.sql);
    await race.read(QUERY);
    expect(state.reader.result.rows).toHaveLength(3);
    await race.hold();
    await race.read(QUERY);
    expect(state.reader.result.rows).toHaveLength(2);
  });
});
