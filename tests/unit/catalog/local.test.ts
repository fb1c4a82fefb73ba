import { describe, expect, it } from 'vitest';
import { LocalCatalog } from '../../../src/catalog/local';
import { MemoryPointerStore } from '../../../src/catalog/local/store';
import { updateProperties } from '../../../src/commit/actions/update-properties';
import { createTable } from '../../../src/commit/transaction';
import { MemoryIO } from '../../../src/io/memory';
import { testJob } from '../../support/job';
import { BY_P, expectError, insert, mergeOnRead, properties, rowText, T, Tab } from '../../support/tables';

const named = (name: string, namespace = ['db']) => ({ namespace, name });
const create = (tab: Tab, identifier = T) => createTable(tab.catalog, identifier, BY_P, { job: testJob() });
const outcomes = async (...all: Promise<unknown>[]) =>
  (await Promise.allSettled(all)).map((each) => (each.status === 'fulfilled' ? 'done' : each.reason.code)).sort();

describe('namespaces', () => {
  it('start with db, nest, and keep properties', async () => {
    const { catalog } = new Tab();
    await catalog.createNamespace(
      ['A', 'b'],
      new Map([
        ['__proto__', '1'],
        ['old', '2'],
      ]),
    );
    await catalog.createNamespace(['a', 'c']);
    await catalog.updateNamespace(['a', 'B'], { set: properties({ fresh: '3' }), remove: ['old'] });
    expect(await catalog.listNamespaces()).toEqual([['A'], ['db']]);
    expect(await catalog.listNamespaces(['a'])).toEqual([
      ['A', 'b'],
      ['A', 'c'],
    ]);
    expect([...(await catalog.loadNamespace(['a', 'b'])).properties]).toEqual([
      ['__proto__', '1'],
      ['fresh', '3'],
    ]);
  });

  it('must exist to be used, be free to be created, and be empty to be dropped', async () => {
    const tab = await Tab.with(BY_P);
    expect((await expectError(create(tab, named('t', ['dbb'])), 'NOT_FOUND', 'Namespace dbb')).hint).toBe(
      'Did you mean db?',
    );
    await expectError(tab.catalog.createNamespace(['DB']), 'ALREADY_EXISTS');
    await expectError(tab.catalog.dropNamespace(['db']), 'ANALYSIS', 'holds db.t');
    await tab.catalog.dropTable(T);
    await tab.catalog.dropNamespace(['db']);
    expect(await tab.another().catalog.listNamespaces()).toEqual([]);
  });
});

describe('tables', () => {
  it('read back after a reload exactly as they were committed', async () => {
    const tab = await Tab.with(BY_P, insert('1a 2a'), mergeOnRead(1));
    expect(await tab.another().metadata()).toEqual(await tab.metadata());
  });

  it('are parsed once for each version', async () => {
    const tab = (await Tab.with(BY_P)).another();
    expect(await tab.metadata()).toBe(await tab.metadata());
  });

  it('resolve without regard to case, and suggest a near name', async () => {
    const tab = new Tab();
    await create(tab, named('Trips'));
    expect((await tab.catalog.loadTable(named('TRIPS', ['DB']), testJob())).identifier).toEqual(named('Trips'));
    await expectError(create(tab, named('trips')), 'ALREADY_EXISTS', 'db.Trips');
    expect((await expectError(tab.catalog.loadTable(named('trps'), testJob()), 'NOT_FOUND')).hint).toBe(
      'Did you mean Trips?',
    );
  });

  it.each(['..', '../../x', 'a/b', '__proto__', 'é 😀?#%', 'x'.repeat(500)])(
    'stay in their folder when named %s',
    async (name) => {
      const tab = new Tab();
      await tab.catalog.createNamespace([name]);
      const { table } = await create(tab, named(name, [name]));
      expect(table.metadataLocation).toMatch(
        /^bergy:\/\/w\/\w{1,64}\/\w{1,64}-\w{8}\/metadata\/00000-[\w-]+\.metadata\.json$/,
      );
      expect(await tab.catalog.listTables([name])).toEqual([{ identifier: named(name, [name]) }]);
    },
  );

  it('keep their rows through a rename, and free the old name', async () => {
    const tab = await Tab.with(BY_P, insert('1a'));
    await tab.catalog.renameTable(T, named('u'));
    await create(tab);
    await expectError(tab.catalog.renameTable(T, named('U')), 'ALREADY_EXISTS');
    expect([await tab.rows(), await rowText(await tab.catalog.loadTable(named('u'), testJob()))]).toEqual(['', '1a']);
  });

  it('are written as gzip when they ask for it (pitfall 4)', async () => {
    const tab = await Tab.with(
      { ...BY_P, properties: properties({ 'write.metadata.compression-codec': 'gzip' }) },
      insert('1a'),
    );
    const { metadataLocation } = await tab.load();
    expect(metadataLocation).toMatch(/\/00001-[\w-]+\.gz\.metadata\.json$/);
    expect([...tab.io.files.get(metadataLocation)!.subarray(0, 2)]).toEqual([0x1f, 0x8b]);
    expect(await tab.another().rows()).toBe('1a');
  });

  it('trim their metadata log, and delete what leaves it when asked', async () => {
    const settings = {
      'write.metadata.previous-versions-max': '2',
      'write.metadata.delete-after-commit.enabled': 'true',
    };
    const changes = ['1', '2', '3', '4'].map((n) => updateProperties({ set: properties({ n }) }));
    const tab = await Tab.with({ ...BY_P, properties: properties(settings) }, ...changes);
    expect((await tab.metadata()).metadataLog.map((entry) => /\/(\d{5})-/.exec(entry.metadataFile)![1])).toEqual([
      '00002',
      '00003',
    ]);
    await tab.expectNoOrphans();
  });
});

describe('racing tabs', () => {
  it('create a name once', async () => {
    const tab = new Tab();
    expect(await outcomes(create(tab), create(tab.another(), named('T')), create(tab.another(), named('u')))).toEqual([
      'ALREADY_EXISTS',
      'done',
      'done',
    ]);
    expect(tab.io.files.size).toBe(2);
  });

  it('rename or drop a table once', async () => {
    const tab = await Tab.with(BY_P);
    const [a, b, c] = [tab, tab.another(), tab.another()].map((each) => each.catalog);
    expect(await outcomes(a.renameTable(T, named('u')), b.renameTable(T, named('v')), c.dropTable(T))).toEqual([
      'NOT_FOUND',
      'NOT_FOUND',
      'done',
    ]);
  });

  it('never create a table in a namespace that was dropped', async () => {
    const tab = new Tab();
    const onStep = async ({ kind }: { kind: string }) =>
      kind === 'prepare' ? tab.another().catalog.dropNamespace(['db']) : undefined;
    await expectError(createTable(tab.catalog, T, BY_P, { job: testJob(), onStep }, insert('1a')), 'NOT_FOUND');
    expect(tab.io.files.size).toBe(0);
  });
});

describe('the store', () => {
  it('keeps warehouses apart, and each tells of its own changes', async () => {
    const [io, store, changes] = [new MemoryIO(), new MemoryPointerStore(), [] as string[]];
    const [one, two] = ['one', 'two'].map(
      (warehouse) =>
        new Tab(io, store, new LocalCatalog({ warehouse, io, store, onChange: () => changes.push(warehouse) })),
    );
    await create(one);
    await one.commit(insert('1a'));
    expect([await two.catalog.tableExists(T), changes]).toEqual([false, ['one', 'one']]);
  });

  it('is refused by name if a newer layout wrote it', async () => {
    const store = new MemoryPointerStore();
    store.values.set('w/directory', '{"layoutVersion":2}');
    await expectError(new Tab(undefined, store).catalog.listNamespaces(), 'UNSUPPORTED', 'layout 2');
  });

  it('commits nothing once a newer layout has appeared under it', async () => {
    const store = new MemoryPointerStore();
    const tab = new Tab(undefined, store);
    await create(tab);
    const before = new Map<string, string>();
    const upgrade = async (table: any) => {
      const action = await insert('1a')(table);
      store.values.set(
        'w/directory',
        store.values.get('w/directory')!.replace('"layoutVersion":1', '"layoutVersion":2'),
      );
      for (const [key, value] of store.values) before.set(key, value);
      return action;
    };
    await expectError(tab.commit(upgrade), 'UNSUPPORTED', 'layout 2');
    expect(store.values).toEqual(before);
  });
});
