import { describe, expect, it } from 'vitest';
import { TABLE_SUFFIXES } from '../../../../src/inspect/metadata-table-names';
import { suggest, type Knowledge } from '../../../../src/ui/editor/suggestions';

const address = { type: 'struct', fields: [{ name: 'city', type: 'string' }] };
const columns: Record<string, unknown[]> = {
  trips: [{ name: 'fare', type: 'double' }],
  'my table': [
    { name: 'from', type: 'int' },
    { name: 'address', type: address },
  ],
};
const entry = (namespace: string, name: string) => ({
  namespace: [namespace],
  tables: [{ catalog: 'test', namespace: [namespace], name }],
});
const known: Knowledge = {
  scope: () => ({
    catalogs: [{ name: 'test', namespaces: [entry('db', 'my table'), entry('samples', 'trips')] }],
    current: { catalog: 'test', namespace: ['db'] },
  }),
  summary: async ({ name }) =>
    ({
      columns: columns[name],
      refs: [{ name: "o'clock", type: 'tag' }],
      snapshots: [{ snapshotId: 9007199254740993n, timestampMs: 0 }],
    }) as any,
  metadataColumns: async (_table, name) => [{ name: `of_${name}`, type: 'int' }],
  functionNames: async () => ['abs'],
};

/** What could be inserted at the bar, but for keywords. */
async function at(marked: string) {
  const found = await suggest(marked.replace('|', ''), marked.indexOf('|'), known);
  return found?.options.filter(({ type }) => type !== 'keyword').map(({ label, apply }) => apply ?? label);
}

describe('completion', () => {
  it('knows temporary views and their columns', async () => {
    const temporaryViews = [{ parts: ['recent'], columns: [{ name: 'n', type: 'int' }] }];
    const scope = () => ({ ...known.scope(), current: { ...known.scope().current, temporaryViews } });
    const labels = async (sql: string, cursor: number) =>
      (await suggest(sql, cursor, { ...known, scope }))!.options.map(({ label }) => label);
    expect(await labels('SELECT * FROM ', 14)).toContain('recent');
    expect(await labels('SELECT r. FROM RECENT r', 9)).toEqual(['n']);
  });

  it.each([
    ['SELECT * FROM |', ['db.`my table`', 'samples.trips', 'test', 'db', 'samples']],
    ['SELECT * FROM test.|', ['db', 'samples']],
    ['SELECT * FROM db.x, SAMPLES.t|', ['trips']],
    ['SELECT | FROM samples.trips', ['fare', 'abs']],
    ['SELECT 1, | FROM samples.trips; SELECT * FROM `my table`', ['fare', 'abs']],
    ['SELECT m.| FROM samples.trips JOIN `my table` AS m', ['`from`', 'address']],
    ['SELECT address.| FROM `my table`', ['city']],
    ['SELECT t.| FROM samples.trips VERSION AS OF 1 t', ['fare']],
    ['SELECT | FROM samples.trips.FILES', ['of_files', 'abs']],
    ["SELECT * FROM samples.trips FOR SYSTEM_VERSION AS OF '|'", ["'o\\'clock'", '9007199254740993']],
    ["SELECT 'fa|' FROM samples.trips", undefined],
    ['SELECT 1 -- fa|', undefined],
    ['SELECT 1|', undefined],
  ])('knows what fits in %s', async (marked, expected) => {
    expect(await at(marked)).toEqual(expected);
  });

  it('offers metadata tables and refs after a table', async () => {
    expect(await at('SELECT * FROM samples.trips.|')).toEqual([...TABLE_SUFFIXES, "`tag_o'clock`"]);
  });
});
