import { describe, expect, it } from 'vitest';
import { METADATA_TABLE_NAMES } from '../../../../src/inspect/metadata-table-names';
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
    expect(await at('SELECT * FROM samples.trips.|')).toEqual([...METADATA_TABLE_NAMES, "`tag_o'clock`"]);
  });
});
