import { describe, expect, it } from 'vitest';
import { applyUpdates } from '../../../src/catalog/apply';
import type { TableDefinition } from '../../../src/catalog/catalog';
import { replaceSortOrder } from '../../../src/commit/actions/replace-sort-order';
import { setLocation } from '../../../src/commit/actions/set-location';
import { updateProperties } from '../../../src/commit/actions/update-properties';
import { type SchemaChange, schemaChangeUpdates, updateSchema } from '../../../src/commit/actions/update-schema';
import { type SpecChanges, updateSpec } from '../../../src/commit/actions/update-spec';
import { currentSchema, currentSpec } from '../../../src/spec/metadata';
import { indexSchema } from '../../../src/spec/schema';
import { parseTransform, transformName } from '../../../src/spec/transforms';
import type { NestedField, Type } from '../../../src/spec/types';
import { seededRandom } from '../../support/random';
import {
  BY_P,
  column,
  expectError,
  identity,
  insert,
  mergeOnRead,
  properties,
  readRows,
  Tab,
} from '../../support/tables';

const INT: Type = { kind: 'int' };
const struct = (...fields: NestedField[]): Type => ({ kind: 'struct', fields });
const list = (element: Type): Type => ({ kind: 'list', elementId: 0, element, elementRequired: false });
const map = (key: Type, value: Type): Type => ({ kind: 'map', keyId: 0, key, valueId: 0, value, valueRequired: false });
const term = (transform: string, name: string, as?: string) => ({
  column: name.split('.'),
  transform: parseTransform(transform),
  name: as,
});
const ascending = (name: string) => ({ ...identity(name), direction: 'asc', nullOrder: 'nulls-first' }) as const;
const change = (kind: string, path: string, more?: object) =>
  ({ kind, path: path.split('.'), ...more }) as SchemaChange;

const NESTED: TableDefinition = {
  fields: [
    column('id', 'int', true),
    column('l', list(struct(column('x', 'float')))),
    column('m', map(struct(column('k', 'int')), struct(column('v', 'int')))),
    column('ts', 'timestamptz'),
    column('s', 'string'),
  ],
  partitionBy: [term('day', 'ts')],
  sortBy: [ascending('s')],
  identifierFields: [['id']],
};

async function columnsOf(tab: Tab) {
  return [...indexSchema(currentSchema(await tab.metadata())).byId].map(([id, { name }]) => `${id}:${name}`).join(' ');
}

describe('a new table', () => {
  it("has Java's ids, names and defaults", async () => {
    const tab = await Tab.with(NESTED);
    expect(await columnsOf(tab)).toBe(
      '1:id 2:l 6:l.element 7:l.element.x 3:m 8:m.key 10:m.key.k 9:m.value 11:m.value.v 4:ts 5:s',
    );
    expect(await tab.metadata()).toMatchObject({
      formatVersion: 2,
      lastColumnId: 11,
      lastPartitionId: 1000,
      defaultSortOrderId: 1,
      partitionSpecs: [{ specId: 0, fields: [{ name: 'ts_day', sourceId: 4, fieldId: 1000 }] }],
      properties: properties({ 'write.parquet.compression-codec': 'zstd' }),
    });
  });

  it.each([
    [{ fields: [column('a', 'int'), column('A', 'int')] }, 'ANALYSIS', 'more than once'],
    [{ fields: [column('a.b', 'int'), column('a', struct(column('b', 'int')))] }, 'ANALYSIS', 'dotted name a.b'],
    [{ fields: [column('a', 'variant')] }, 'ANALYSIS', 'format version 3'],
    [{ ...NESTED, partitionBy: [term('day', 's')] }, 'ANALYSIS', 'whose type is string'],
    [{ ...NESTED, partitionBy: [term('day', 'ts'), term('hour', 'ts')] }, 'ANALYSIS', 'redundant'],
    [{ ...NESTED, partitionBy: [term('identity', 'l.element.x')] }, 'ANALYSIS', 'inside a list'],
    [{ ...NESTED, partitionBy: [{ column: ['id'], transform: { kind: 'bucket', count: 0 } }] }, 'ANALYSIS', 'above 0'],
    [{ ...BY_P, properties: properties({ 'format-version': '4' }) }, 'UNSUPPORTED', 'version 4'],
    [{ ...BY_P, properties: properties({ 'write.delete.mode': 'fast' }) }, 'ANALYSIS', 'merge-on-read'],
    [{ ...BY_P, location: 's3://bucket/t' }, 'UNSUPPORTED', 's3://bucket/t'],
    [{ ...BY_P, location: 'bergy://w/../other/t' }, 'UNSUPPORTED', 'cannot keep'],
  ] as [TableDefinition, string, string][])('refuses bad definition %#', async (definition, code, message) => {
    await expectError(Tab.with(definition), code, message);
  });
});

describe('a schema change', () => {
  it('adds, renames, moves, widens and drops at any depth', async () => {
    const tab = await Tab.with(
      NESTED,
      updateSchema([
        change('add', 'L.element.y', { type: struct(column('z', 'int')), position: 'first' }),
        change('add', 'm.w', { type: INT, doc: 'new' }),
        change('rename', 'l.x', { name: '__proto__' }),
        change('widen', 'l.element.__proto__', { type: { kind: 'double' } }),
        change('drop', 'm.value.v'),
        change('drop', 'absent', { ifExists: true }),
        change('move', 's', { position: { after: 'ID' } }),
        change('comment', 'id', { doc: 'key' }),
      ]),
    );
    expect(await columnsOf(tab)).toBe(
      '1:id 5:s 2:l 6:l.element 12:l.element.y 13:l.element.y.z 7:l.element.__proto__ 3:m 8:m.key 10:m.key.k 9:m.value 14:m.value.w 4:ts',
    );
    const { byId } = indexSchema(currentSchema(await tab.another().metadata()));
    expect([byId.get(7)!.field.type.kind, byId.get(1)!.field.doc, byId.get(14)!.field.doc]).toEqual([
      'double',
      'key',
      'new',
    ]);
  });

  it('takes back an earlier schema id, and never a column id', async () => {
    const [add, drop] = [updateSchema([change('add', 'x', { type: INT })]), updateSchema([change('drop', 'x')])];
    const tab = await Tab.with(BY_P, add, drop);
    expect(await tab.metadata()).toMatchObject({ currentSchemaId: 0, lastColumnId: 3 });
    await tab.commit(add);
    expect(await columnsOf(tab)).toBe('1:id 2:p 4:x');
  });

  it.each([
    [change('add', 'x', { type: INT, required: true }), 'NOT NULL'],
    [change('add', 'ID', { type: INT }), 'already exists'],
    [change('add', 's.x', { type: INT }), 'not a struct'],
    [change('add', 'm.key.x', { type: INT }), 'keys of map m'],
    [change('add', 'ts_day', { type: INT }), 'both to a column and to a partition field'],
    [change('rename', 's', { name: 'Ts' }), 'already exists'],
    [change('rename', 'l.element', { name: 'item' }), 'part of a list'],
    [change('widen', 'id', { type: { kind: 'string' } }), 'from int to string'],
    [change('widen', 'm.key.k', { type: { kind: 'long' } }), 'keys of map m'],
    [change('widen', 'l', { type: list(INT) }), 'which is a list'],
    [change('nullability', 's', { required: true }), 'may hold nulls'],
    [change('nullability', 'id', { required: false }), 'identifier field'],
    [change('move', 'id', { position: { after: 'id' } }), 'no other column'],
    [change('drop', 'ts'), 'partition field ts_day'],
    [change('drop', 's'), 'sort order'],
    [change('drop', 'id'), 'identifier fields'],
    [change('drop', 'm.value'), 'part of a map'],
    [change('drop', 'l.element.x'), 'every column of l.element'],
    [change('drop', 'idd'), 'no column idd'],
    [{ kind: 'set-identifiers', paths: [['s']] }, 'NOT NULL'],
    [{ kind: 'drop-identifiers', paths: [['s']] }, 'not an identifier field'],
  ] as [SchemaChange, string][])('refuses %j', async (unsafe, reason) => {
    await expectError(Tab.with(NESTED, updateSchema([unsafe])), 'ANALYSIS', reason);
  });

  it('keeps the name mapping and column properties in step', async () => {
    const settings = properties({
      'schema.name-mapping.default': '[{"field-id":1,"names":["id"]},{"field-id":2,"names":["p"]}]',
      'write.metadata.metrics.column.id': 'full',
      'write.metadata.metrics.column.p': 'none',
    });
    const changes = [
      change('rename', 'id', { name: 'key' }),
      change('drop', 'p'),
      change('add', 'p', { type: list(INT) }),
    ];
    const after = (
      await (await Tab.with({ fields: BY_P.fields, properties: settings }, updateSchema(changes))).metadata()
    ).properties;
    expect([...after].filter(([key]) => key.includes('metrics'))).toEqual([
      ['write.metadata.metrics.column.key', 'full'],
    ]);
    expect(JSON.parse(after.get('schema.name-mapping.default')!)).toEqual([
      { 'field-id': 1, names: ['id', 'key'] },
      { 'field-id': 2, names: [] },
      { 'field-id': 3, names: ['p'], fields: [{ 'field-id': 4, names: ['element'] }] },
    ]);
  });
});

describe('a spec change', () => {
  async function specAfter(version: string, ...changes: SpecChanges[]) {
    const tab = await Tab.with(
      { ...NESTED, properties: properties({ 'format-version': version }) },
      ...changes.map(updateSpec),
    );
    const { specId, fields } = currentSpec(await tab.another().metadata());
    return [specId, ...fields.map((field) => `${field.fieldId} ${field.name} ${transformName(field.transform)}`)];
  }

  it("gives Java's names", async () => {
    expect(
      await specAfter('2', { add: [term('bucket[8]', 'id'), term('truncate[2]', 's'), term('hour', 'ts', 'h')] }),
    ).toEqual([1, '1000 ts_day day', '1001 id_bucket_8 bucket[8]', '1002 s_trunc_2 truncate[2]', '1003 h hour']);
  });

  it('reuses the field and the spec in version 2, and leaves a void field in version 1', async () => {
    const changes = [{ remove: ['ts_day'] }, { add: [term('day', 'ts')] }];
    expect(await specAfter('2', ...changes)).toEqual([0, '1000 ts_day day']);
    expect(await specAfter('1', ...changes)).toEqual([2, '1000 ts_day_1000 void', '1001 ts_day day']);
  });

  it('renames a field that is replaced by itself', async () => {
    expect(await specAfter('2', { remove: [term('day', 'ts')], add: [term('day', 'ts', 'd')] })).toEqual([
      1,
      '1000 d day',
    ]);
  });

  it.each([
    [{ add: [term('day', 'ts', 'again')] }, 'redundant'],
    [{ add: [term('hour', 'ts', 'ts_day')] }, 'Two partition fields'],
    [{ add: [term('hour', 'ts', 's')] }, 'both to a column'],
    [{ remove: [term('hour', 'ts')] }, 'not partitioned by hour'],
    [{ remove: ['nope'] }, 'no partition field nope'],
  ])('refuses %j', async (changes, reason) => {
    await expectError(specAfter('2', changes), 'ANALYSIS', reason);
  });

  it.each(['1', '2'])(
    'lets the old source be dropped and its rows be read, in version %s (pitfall 22)',
    async (version) => {
      const fields = [column('a', 'int'), column('b', 'int')];
      const dropA = updateSchema([change('drop', 'a')]);
      const tab = await Tab.with(
        { fields, partitionBy: [term('bucket[8]', 'a')], properties: properties({ 'format-version': version }) },
        insert([[1, 2]]),
        insert([[3, 4]]),
      );
      await expectError(tab.commit(dropA), 'ANALYSIS', 'partition field a_bucket');
      for (const each of [updateSpec({ remove: ['a_bucket'], add: [term('bucket[4]', 'b')] }), dropA, insert([[6]])])
        await tab.commit(each);
      expect(await readRows(await tab.another().load())).toEqual([[2], [4], [6]]);
    },
  );
});

describe('other changes', () => {
  it('number sort orders from 1, with 0 for unsorted', async () => {
    const tab = await Tab.with(BY_P);
    const ids = [];
    for (const terms of [[ascending('id')], [ascending('p')], [], [ascending('id')]]) {
      ids.push((await tab.commit(replaceSortOrder(terms))).table.metadata.defaultSortOrderId);
    }
    expect(ids).toEqual([1, 2, 0, 1]);
  });

  it('upgrade version 1, after which deletes reach its files', async () => {
    const tab = await Tab.with({ ...BY_P, properties: properties({ 'format-version': '1' }) }, insert('1a 2a'));
    await tab.commit(updateProperties({ set: properties({ 'format-version': '2', k: 'v' }) }));
    await tab.commit(mergeOnRead(1));
    expect([await tab.another().rows(), (await tab.metadata()).properties.has('format-version')]).toEqual([
      '2a',
      false,
    ]);
    await expectError(
      tab.commit(updateProperties({ set: new Map([['format-version', '1']]) })),
      'ANALYSIS',
      'cannot go back',
    );
    await expectError(tab.commit(updateProperties({ set: new Map([['format-version', '4']]) })), 'UNSUPPORTED');
  });

  it('send new files to a new location, and move none', async () => {
    const tab = await Tab.with(BY_P, insert('1a'), setLocation('bergy://w/moved/'), insert('2a'));
    expect((await tab.load()).metadataLocation).toMatch(/^bergy:\/\/w\/moved\/metadata\/00003-/);
    expect(await tab.another().rows()).toBe('1a 2a');
    await expectError(tab.commit(setLocation('https://example.com/t')), 'UNSUPPORTED');
  });
});

it.each([1, 2, 3])('changes many columns at once as it would one at a time (seed %i)', async (seed) => {
  const { pick, times, chance } = seededRandom(seed);
  const start = await (await Tab.with(NESTED)).metadata();
  const path = () => pick(['', '', '', 'l.', 'm.value.', 'a.']) + pick(['a', 'A', 'b', 'c', 'd', 'e', 'x', 's']);
  const apply = (metadata: typeof start, changes: SchemaChange[]) =>
    applyUpdates(metadata, schemaChangeUpdates(metadata, changes), 0);
  const outcome = (metadata: typeof start, steps: SchemaChange[][]) => {
    try {
      const { fields } = currentSchema(steps.reduce(apply, metadata));
      return { fields };
    } catch (error: any) {
      return { code: error.code };
    }
  };
  let [metadata, applied] = [start, 0];
  for (let run = 0; run < 300; run++) {
    const make = pick([
      () =>
        change('add', path(), {
          type: pick([INT, struct(column('x', 'int'))]),
          position: chance(0.1) ? 'first' : undefined,
        }),
      () => change('drop', path(), { ifExists: chance(0.7) }),
    ]);
    const changes = times(2, 3, make);
    const together = outcome(metadata, [changes]);
    expect(together, JSON.stringify(changes)).toEqual(
      outcome(
        metadata,
        changes.map((each) => [each]),
      ),
    );
    if (together.fields) [metadata, applied] = [apply(metadata, changes), applied + 1];
  }
  expect(applied).toBeGreaterThan(50);
});
