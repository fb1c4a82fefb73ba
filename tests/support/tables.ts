// Tables driven through the commit library, without SQL.
import { expect } from 'vitest';
import type { Catalog, TableDefinition } from '../../src/catalog/catalog';
import { LocalCatalog } from '../../src/catalog/local';
import { MemoryPointerStore, type PointerStore } from '../../src/catalog/local/store';
import type { Table } from '../../src/catalog/table';
import { append } from '../../src/commit/actions/append';
import { overwriteFiles } from '../../src/commit/actions/overwrite-files';
import { rewriteFiles } from '../../src/commit/actions/rewrite-files';
import { rowDelta } from '../../src/commit/actions/row-delta';
import { headOf } from '../../src/commit/snapshot/history';
import type { WriteTarget } from '../../src/commit/snapshot/produce';
import type { Isolation } from '../../src/commit/snapshot/validate';
import type { OnStep } from '../../src/commit/steps';
import { type Action, type Change, commitChange, createTable, Transaction } from '../../src/commit/transaction';
import { writeDataFiles } from '../../src/commit/write/data-files';
import { writePositionDeletes } from '../../src/commit/write/position-deletes';
import { type Expression, TRUE } from '../../src/expr/expression';
import { batchOfRows, rowsOf } from '../../src/formats/columns/batch';
import { MemoryIO } from '../../src/io/memory';
import { isLive, readManifest, readManifestList } from '../../src/manifest/read';
import { metadataColumns } from '../../src/scan/metadata-columns';
import { planScan } from '../../src/scan/plan';
import { readBatches } from '../../src/scan/read';
import { currentSchema } from '../../src/spec/metadata';
import type { NestedField, Type } from '../../src/spec/types';
import type { Value } from '../../src/spec/values';
import { testJob } from './job';

export const T = { namespace: ['db'], name: 't' };

export function column(name: string, type: Type | string, required = false): NestedField {
  return { id: 0, name, type: typeof type === 'string' ? ({ kind: type } as Type) : type, required };
}

export const properties = (entries: Record<string, string>) => new Map(Object.entries(entries));
export const identity = (name: string) => ({ column: [name], transform: { kind: 'identity' } as const });

/** `(id int, p string)`, partitioned by `p`. */
export const BY_P: TableDefinition = {
  fields: [column('id', 'int'), column('p', 'string')],
  partitionBy: [identity('p')],
};

export const idIs = (value: number): Expression => ({
  op: 'eq',
  term: { fieldId: 1, name: 'id', type: { kind: 'int' } },
  value,
});
export const pIs = (value: string): Expression => ({
  op: 'eq',
  term: { fieldId: 2, name: 'p', type: { kind: 'string' } },
  value,
});

/** `'1a 2b'` is the rows (1, 'a') and (2, 'b'). */
export function parseRows(text: string): Value[][] {
  return [...text.matchAll(/(\d+)([a-z]*)/g)].map(([, id, p]) => [Number(id), p]);
}

export function writeRows(table: Table, rows: string | Value[][]) {
  const width = currentSchema(table.metadata).fields.length;
  return writeDataFiles(table, [batchOfRows(typeof rows === 'string' ? parseRows(rows) : rows, width)], testJob());
}

/** Each planned file, with its live rows and their positions. */
async function scan(table: Table, filter: Expression, branch = 'main') {
  const schema = currentSchema(table.metadata);
  const plan = await planScan(table, { snapshot: headOf(table.metadata, branch), schema, filter }, testJob());
  const fields = [...schema.fields, metadataColumns(table.metadata).find(({ name }) => name === '_pos')!];
  const files = [];
  for (const task of plan.tasks) {
    const rows = [];
    for await (const batch of readBatches({ ...plan, filter: TRUE, tasks: [task] }, fields, testJob())) {
      rows.push(...rowsOf(batch).map((row) => ({ row: row.slice(0, -1), position: row.at(-1) as bigint })));
    }
    files.push({ ...task, rows });
  }
  return files;
}

export async function readRows(table: Table, branch?: string): Promise<Value[][]> {
  const rows = (await scan(table, TRUE, branch)).flatMap((file) => file.rows.map(({ row }) => row));
  return rows.sort((a, b) => Number(a[0]) - Number(b[0]) || String(a).localeCompare(String(b)));
}

export async function rowText(table: Table, branch?: string): Promise<string> {
  return (await readRows(table, branch)).map((row) => row.join('')).join(' ');
}

export const insert = (rows: string | Value[][], target?: WriteTarget) => async (table: Table) =>
  append(await writeRows(table, rows), target);

interface RowChange extends WriteTarget {
  /** The row's new id. Left out, the row is deleted. */
  to?: number;
  isolation?: Isolation;
  /** What the scan is narrowed by. */
  filter?: Expression;
}

export const copyOnWrite =
  (id: number, { to, isolation = 'serializable', filter = idIs(id), ...target }: RowChange = {}) =>
  async (table: Table): Promise<Action> => {
    const files = (await scan(table, filter, target.branch)).filter((file) =>
      file.rows.some(({ row }) => row[0] === id),
    );
    const rows = files.flatMap((file) => file.rows.map(({ row }) => row));
    const kept = rows.flatMap((row) => (row[0] !== id ? [row] : to === undefined ? [] : [row.with(0, to)]));
    const added = await writeRows(table, kept);
    return overwriteFiles({ removed: files.map(({ file }) => file), added, filter, isolation, ...target });
  };

export const mergeOnRead =
  (id: number, { to, isolation = 'serializable', filter = idIs(id), ...target }: RowChange = {}) =>
  async (table: Table): Promise<Action> => {
    const hits = (await scan(table, filter, target.branch))
      .map(({ file, rows }) => ({ file, rows: rows.filter(({ row }) => row[0] === id) }))
      .filter(({ rows }) => rows.length > 0);
    const positions = hits.map(({ file, rows }) => ({ file, positions: rows.map(({ position }) => position) }));
    const updated = to === undefined ? [] : hits.flatMap(({ rows }) => rows.map(({ row }) => row.with(0, to)));
    const added = [...(await writePositionDeletes(table, positions, testJob())), ...(await writeRows(table, updated))];
    const referencedDataFiles = hits.map(({ file }) => file.filePath);
    const command = to === undefined ? 'delete' : 'update';
    return rowDelta({ command, added, referencedDataFiles, filter, isolation, ...target });
  };

/** Deletes by `id` within the row's partition, as a streaming writer does. */
export const equalityDelete =
  (row: string, target?: WriteTarget) =>
  async (table: Table): Promise<Action> => {
    const [file] = await writeRows(table, row);
    const added = [{ ...file, content: 'equality-deletes' as const, equalityIds: [1] }];
    return rowDelta({ command: 'delete', added, referencedDataFiles: [], isolation: 'snapshot', ...target });
  };

export const compact =
  (filter: Expression = TRUE, options: WriteTarget & { useStartingSequenceNumber?: boolean } = {}) =>
  async (table: Table): Promise<Action> => {
    const files = await scan(table, filter, options.branch);
    const added = await writeRows(
      table,
      files.flatMap((file) => file.rows.map(({ row }) => row)),
    );
    return rewriteFiles({ removed: files.map(({ file }) => file), added, ...options });
  };

export async function manifestsOf(table: Table, branch = 'main') {
  return readManifestList(table, headOf(table.metadata, branch)!, testJob());
}

export async function entriesOf(table: Table, branch = 'main') {
  const manifests = await manifestsOf(table, branch);
  return (await Promise.all(manifests.map((manifest) => readManifest(table, manifest, testJob())))).flat();
}

/** One tab's view of table `db.t`. */
export class Tab {
  readonly catalog: Catalog;

  constructor(
    readonly io = new MemoryIO(),
    readonly store: PointerStore = new MemoryPointerStore(),
    catalog?: Catalog,
  ) {
    this.catalog = catalog ?? new LocalCatalog({ warehouse: 'w', io, store });
  }

  /** Creates the table, and commits each change to it in turn. */
  static async with(definition: TableDefinition, ...changes: Change[]): Promise<Tab> {
    const tab = new Tab();
    await createTable(tab.catalog, T, definition, { job: testJob() });
    for (const change of changes) await tab.commit(change);
    return tab;
  }

  another(): Tab {
    return new Tab(this.io, this.store);
  }

  load(): Promise<Table> {
    return this.catalog.loadTable(T, testJob());
  }

  async metadata() {
    return (await this.load()).metadata;
  }

  async head(branch = 'main') {
    return headOf(await this.metadata(), branch)!;
  }

  async rows(branch?: string): Promise<string> {
    return rowText(await this.load(), branch);
  }

  async begin(): Promise<Transaction> {
    return Transaction.begin(this.catalog, await this.load());
  }

  async commit(change: Change, onStep?: OnStep, job = testJob()) {
    return commitChange(this.catalog, await this.load(), change, { job, onStep });
  }

  /** Commits `mine`, while another tab commits `theirs` just ahead of its first swap. */
  race(mine: Change, ...theirs: Change[]) {
    return this.commit(mine, async ({ kind, attempt }) => {
      if (kind === 'prepare' && attempt === 1) for (const change of theirs) await this.another().commit(change);
    });
  }

  /** The store must hold just the files that the table reaches. */
  async expectNoOrphans(): Promise<void> {
    const table = await this.load();
    const reached = new Set([table.metadataLocation, ...table.metadata.metadataLog.map((entry) => entry.metadataFile)]);
    for (const snapshot of table.metadata.snapshots) {
      reached.add(snapshot.manifestList!);
      for (const manifest of await readManifestList(table, snapshot, testJob())) {
        reached.add(manifest.manifestPath);
        const entries = await readManifest(table, manifest, testJob());
        for (const entry of entries.filter(isLive)) reached.add(entry.dataFile.filePath);
      }
    }
    expect([...this.io.files.keys()].sort()).toEqual([...reached].sort());
  }
}

export async function expectError(promise: Promise<unknown>, code: string, message: string | RegExp = '') {
  const error = await promise.then(
    () => expect.fail(`Expected ${code}, but it succeeded.`),
    (thrown) => thrown,
  );
  expect({ code: error.code, message: error.message }).toEqual({
    code,
    message: typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message),
  });
  return error;
}
