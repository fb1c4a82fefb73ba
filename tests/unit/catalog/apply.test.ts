import { expect, it } from 'vitest';
import { applyCommit, applyUpdates } from '../../../src/catalog/apply';
import { newTableMetadata } from '../../../src/catalog/definition';
import { requirementsFor } from '../../../src/catalog/requirements';
import type { TableUpdate } from '../../../src/catalog/updates';
import { BY_P } from '../../support/tables';

const empty = newTableMetadata(BY_P, { uuid: 'u', location: '/t', nowMs: 0 });

const point = (snapshotId: bigint, refName = 'main'): TableUpdate => ({
  action: 'set-snapshot-ref',
  refName,
  ref: { snapshotId, type: 'branch' },
});
const add = (id: bigint): TableUpdate => ({
  action: 'add-snapshot',
  snapshot: { snapshotId: id, sequenceNumber: id, timestampMs: Number(id) * 100, summary: new Map() },
});
const three = [1n, 2n, 3n].reduce((base, id) => applyUpdates(base, [add(id), point(id)], 0), empty);

it('leaves the base as it was', () => {
  const copy = structuredClone(three);
  applyUpdates(three, [add(4n), point(4n), { action: 'set-properties', updates: new Map([['k', 'v']]) }], 500);
  expect(three).toEqual(copy);
});

it('logs a new snapshot at its own time, and a rollback at the time of the commit', () => {
  expect(applyUpdates(three, [point(1n)], 900).snapshotLog.map((entry) => entry.timestampMs)).toEqual([
    100, 200, 300, 900,
  ]);
});

it('drops the refs of a removed snapshot, and the log up to it', () => {
  const after = applyUpdates(three, [point(2n, 'b'), { action: 'remove-snapshots', snapshotIds: [2n] }], 900);
  expect([[...after.refs.keys()], after.snapshotLog.map((entry) => entry.snapshotId)]).toEqual([['main'], [3n]]);
});

it('refuses a stale sequence number, an unknown snapshot and a missing "last added"', () => {
  expect(() => applyUpdates(three, [add(0n)], 0)).toThrow('sequence number 0');
  expect(() => applyUpdates(three, [point(9n)], 0)).toThrow('Snapshot 9 does not exist');
  expect(() => applyUpdates(three, [{ action: 'set-current-schema', schemaId: -1 }], 0)).toThrow('added none');
});

it('derives each requirement once, from the base', () => {
  const updates: TableUpdate[] = [
    add(4n),
    point(4n),
    point(1n),
    point(1n, 'b'),
    { action: 'add-schema', schema: three.schemas[0] },
    { action: 'set-current-schema', schemaId: -1 },
  ];
  expect(requirementsFor(three, updates)).toEqual([
    { type: 'assert-table-uuid', uuid: 'u' },
    { type: 'assert-ref-snapshot-id', ref: 'main', snapshotId: 3n },
    { type: 'assert-ref-snapshot-id', ref: 'b', snapshotId: null },
    { type: 'assert-last-assigned-field-id', lastAssignedFieldId: 2 },
    { type: 'assert-current-schema-id', currentSchemaId: 0 },
  ]);
});

it('applies nothing when a requirement fails', () => {
  const updates = [add(4n), point(4n)];
  const commit = { updates, requirements: requirementsFor(empty, updates) };
  expect(() => applyCommit({ metadata: three, metadataLocation: '/t/v3' }, commit, 0)).toThrow(
    'main changed from none to 3',
  );
});
