import { describe, expect, it } from 'vitest';
import { writePositionDeletes } from '../../../src/commit/write/position-deletes';
import { rowsOf } from '../../../src/formats/columns/batch';
import { METADATA_TABLE_NAMES, metadataTable } from '../../../src/inspect/metadata-tables';
import { indexSchema } from '../../../src/spec/schema';
import { testJob } from '../../support/job';
import { dataFile, emptyTable, metricsOf, ROOT, snapshotOf } from '../../support/manifests';

async function allRows(reading: Promise<any>) {
  const batches = [];
  for await (const batch of await reading) batches.push(batch);
  return batches.flatMap(rowsOf);
}

async function select(table: any, name: string, columns: string, snapshot?: any) {
  const { fields, read } = metadataTable(table, name, snapshot)!;
  const wanted = columns.split(' ').map((column) => fields.find((field) => field.name === column)!);
  return allRows(read(testJob(), wanted));
}

const columnsOf = (table: any, name: string) =>
  metadataTable(table, name)!
    .fields.map((field) => field.name)
    .join(' ');

/** Snapshot 101 adds two files. Snapshot 102 removes one, and adds a file of a newer spec and an equality delete. */
async function example() {
  const empty = emptyTable(
    ['s string', 'd date'],
    [
      [['d_month', 'month', 2]],
      [
        ['d_month', 'month', 2],
        ['s', 'identity', 1],
      ],
    ],
  );
  const a = dataFile('a', {
    ...metricsOf(empty, [
      ['x', 0],
      [null, 1],
    ]),
    partition: [0],
  });
  const b = dataFile('b', { partition: [-1] });
  const first = await snapshotOf(empty, [[a, b]]);
  const old = { sequenceNumber: 1n, fileSequenceNumber: 1n };
  const { table } = await snapshotOf(first.table, [
    [
      { status: 'existing', dataFile: a, snapshotId: 101n, ...old },
      { status: 'deleted', dataFile: b, ...old },
    ],
    [dataFile('c', { specId: 1, partition: [0, null] })],
    [dataFile('e', { content: 'equality-deletes', equalityIds: [1], partition: [0], recordCount: 5 })],
  ]);
  return table;
}

describe('metadata tables', () => {
  it('have no rows for an empty table, but for its metadata file', async () => {
    const table = emptyTable(['a int']);
    for (const name of METADATA_TABLE_NAMES) {
      const rows = await allRows(metadataTable(table, name.toUpperCase())!.read(testJob()));
      expect(rows, name).toEqual(
        name === 'metadata_log_entries' ? [[1000n, table.metadataLocation, null, null, null]] : [],
      );
    }
    expect(metadataTable(table, 'constructor')).toBeUndefined();
  });

  it('leave out the partition of a table that never had one', async () => {
    expect(columnsOf(emptyTable(['a int']), 'partitions')).toMatch(/^record_count file_count /);
    expect(columnsOf(emptyTable(['a int']), 'position_deletes')).toBe('file_path pos row spec_id delete_file_path');
    expect(columnsOf(await example(), 'files')).toMatch(
      /^content file_path file_format spec_id partition record_count .* readable_metrics$/,
    );
    expect(columnsOf(emptyTable(['a int'], [[]], { 'format-version': 3 }), 'position_deletes')).toMatch(
      /content_offset content_size_in_bytes$/,
    );
  });

  it('show the history, and what a rollback left behind', async () => {
    const table = await example();
    const refs = new Map([
      ['main', { snapshotId: 101n, type: 'branch' }],
      ['v', { snapshotId: 102n, type: 'tag', maxRefAgeMs: 5n }],
    ]);
    const rolledBack = { ...table, metadata: { ...table.metadata, refs } };
    expect(await select(rolledBack, 'history', 'made_current_at snapshot_id parent_id is_current_ancestor')).toEqual([
      [1_000_000n, 101n, null, true],
      [2_000_000n, 102n, 101n, false],
    ]);
    expect(await select(rolledBack, 'refs', 'name type max_reference_age_in_ms')).toEqual([
      ['main', 'BRANCH', null],
      ['v', 'TAG', 5n],
    ]);
    expect(await select(table, 'snapshots', 'operation summary')).toEqual([
      ['append', []],
      ['append', []],
    ]);
    expect(await select(table, 'metadata_log_entries', 'latest_snapshot_id latest_sequence_number')).toEqual([
      [102n, 2n],
    ]);
  });

  it.each([
    ['files', 'ace'],
    ['data_files', 'ac'],
    ['delete_files', 'e'],
    ['all_files', 'abace'],
    ['all_data_files', 'abac'],
    ['all_delete_files', 'e'],
  ])('list live files in %s', async (name, files) => {
    expect((await select(await example(), name, 'file_path')).flat()).toEqual(
      [...files].map((each) => `${ROOT}/data/${each}.parquet`),
    );
  });

  it('read an older snapshot, with partitions of all specs and readable metrics', async () => {
    const table = await example();
    const none = Array(6).fill(null);
    expect(await select(table, 'files', 'partition readable_metrics', table.metadata.snapshots[0])).toEqual([
      [
        [0, null],
        [
          [null, 2n, 0n, null, 0, 1],
          [null, 2n, 1n, null, 'x', 'x'],
        ],
      ],
      [
        [-1, null],
        [none, none],
      ],
    ]);
    expect(
      indexSchema(metadataTable(table, 'files')!).byName.get('readable_metrics.d.lower_bound')?.field.type.kind,
    ).toBe('date');
  });

  it('show deleted entries too', async () => {
    const table = await example();
    expect(await select(table, 'entries', 'status snapshot_id sequence_number')).toEqual([
      [0, 101n, 1n],
      [2, 102n, 1n],
      [1, 102n, 2n],
      [1, 102n, 2n],
    ]);
    expect(await select(table, 'all_entries', 'status')).toHaveLength(6);
  });

  it('count data and delete files of a manifest apart, and word its summaries', async () => {
    const table = await example();
    expect(
      await select(table, 'manifests', 'content added_data_files_count added_delete_files_count partition_summaries'),
    ).toEqual([
      [0, 0, 0, [[false, false, '1969-12', '1970-01']]],
      [
        0,
        1,
        0,
        [
          [false, false, '1970-01', '1970-01'],
          [true, false, 'null', 'null'],
        ],
      ],
      [1, 0, 1, [[false, false, '1970-01', '1970-01']]],
    ]);
    expect((await select(table, 'all_manifests', 'reference_snapshot_id')).flat()).toEqual([101n, 102n, 102n, 102n]);
  });

  it('add up partitions, and keep a null value apart from a field that a spec lacks', async () => {
    const columns = 'partition spec_id record_count file_count equality_delete_record_count last_updated_snapshot_id';
    expect(await select(await example(), 'partitions', columns)).toEqual([
      [[0, null], 0, 2n, 1, 5n, 102n],
      [[0, null], 1, 1n, 1, 0n, 102n],
    ]);
  });

  it('read the rows of position delete files, and make up no deleted row from the partition', async () => {
    const empty = emptyTable(['s string'], [[['s', 'identity', 1]]]);
    const file = dataFile('a', { partition: ['x'] });
    const deletes = await writePositionDeletes(empty, [{ file, positions: [4, 1] }], testJob());
    const { table } = await snapshotOf(empty, [[file], deletes]);
    expect(await select(table, 'position_deletes', 'file_path pos row partition spec_id delete_file_path')).toEqual(
      [1n, 4n].map((pos) => [file.filePath, pos, null, ['x'], 0, deletes[0].filePath]),
    );
  });
});
