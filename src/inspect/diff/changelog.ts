// The rows that each of a run of snapshots inserted and deleted.
import type { Table } from '../../catalog/table';
import { batchOfRows, constantColumn, rowsOf, type Batch } from '../../formats/columns/batch';
import { startWork, type Job } from '../../runtime/job';
import { BergyError, hasCode } from '../../spec/errors';
import { currentSchema, snapshotById } from '../../spec/metadata';
import type { Snapshot } from '../../spec/model';
import type { NestedField } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { ChangeType } from '../api/analysis';
import { asOptional } from '../decode/rows';
import { BATCH_ROWS, type RowSource } from '../define';
import { Balance, match } from './balance';
import { valueKey } from './keys';
import { candidatesWithin, findCandidates, movedRows, type Candidates, type Side } from './moved';

/** With the spec's reserved ids. */
const CHANGE_FIELDS: readonly NestedField[] = [
  { id: 2147483543, name: '_change_type', type: { kind: 'string' }, required: false, doc: 'Record type in changelog' },
  {
    id: 2147483542,
    name: '_change_ordinal',
    type: { kind: 'int' },
    required: false,
    doc: 'Change ordinal in changelog',
  },
  { id: 2147483541, name: '_commit_snapshot_id', type: { kind: 'long' }, required: false, doc: 'Commit snapshot ID' },
];

const CHANGE_OF: Record<Side, ChangeType> = { left: 'DELETE', arrived: 'INSERT' };

/**
 * `files` has every row of the files that a snapshot swapped, even one that copy-on-write only carried over. `rows`
 * leaves those out, `net` also cancels changes across snapshots, and `updates` pairs rows by a key.
 */
export type ChangelogKind =
  | { readonly kind: 'files' | 'rows' | 'net' }
  | {
      readonly kind: 'updates';
      readonly names: readonly string[];
      readonly keyOf: (values: readonly Value[]) => string;
    };

interface Commit {
  readonly ordinal: number;
  readonly snapshotId: bigint;
}

interface Row extends Commit {
  readonly values: readonly Value[];
}

type Change = readonly [ChangeType, Row];

function withUpdates(balance: Balance<Row>, { names, keyOf }: ChangelogKind & { kind: 'updates' }): Change[] {
  const [left, arrived] = [balance.rows('left'), balance.rows('arrived')];
  if (new Set(left.map(({ values }) => keyOf(values))).size < left.length) {
    const message = `Updates cannot be computed: snapshot ${left[0].snapshotId} changed several rows with the same ${names.join(', ')}.`;
    throw new BergyError('EXECUTION', message, { hint: 'Choose identifier_columns that are unique.' });
  }
  const pairs = match(left, arrived, ({ values }) => keyOf(values));
  const paired = new Set(pairs.values());
  return [
    ...left.flatMap((row): Change[] =>
      pairs.has(row)
        ? [
            ['UPDATE_BEFORE', row],
            ['UPDATE_AFTER', pairs.get(row)!],
          ]
        : [['DELETE', row]],
    ),
    ...arrived.filter((row) => !paired.has(row)).map((row): Change => ['INSERT', row]),
  ];
}

/** As in Spark, equal rows that remain all count as changes of the first one's snapshot. */
function remaining(balance: Balance<Row>): Change[] {
  return (['left', 'arrived'] as const).flatMap((side) =>
    balance.groups(side).flatMap((rows) => rows.map((): Change => [CHANGE_OF[side], rows[0]])),
  );
}

/** `snapshots` are oldest first. One that only rewrites files changes no row, and has no ordinal. */
export function changelogTable(table: Table, snapshots: readonly Snapshot[], how: ChangelogKind): RowSource {
  const own = currentSchema(table.metadata).fields.map(asOptional);
  const fields = [...own, ...CHANGE_FIELDS];
  const changing = snapshots.filter(({ operation }) => operation !== 'replace');
  const newBalance = (): Balance<Row> => new Balance(({ values }) => valueKey({ kind: 'struct', fields: own }, values));

  async function* asTheyAre(
    candidates: Candidates,
    { ordinal, snapshotId }: Commit,
    wanted: readonly NestedField[],
    job: Job,
  ): AsyncGenerator<Batch> {
    const stored = wanted.filter((field) => own.includes(field));
    for await (const {
      side,
      batch: { length, columns },
    } of movedRows(table, candidates, stored, job)) {
      const constants = [CHANGE_OF[side], ordinal, snapshotId];
      yield {
        length,
        columns: wanted.map(
          (field) => columns[stored.indexOf(field)] ?? constantColumn(constants[CHANGE_FIELDS.indexOf(field)], length),
        ),
      };
    }
  }

  function* batchesOf(changes: readonly Change[], wanted: readonly NestedField[]): Generator<Batch> {
    const places = wanted.map((field) => fields.indexOf(field));
    for (let start = 0; start < changes.length; start += BATCH_ROWS) {
      const rows = changes
        .slice(start, start + BATCH_ROWS)
        .map(([change, row]) => [...row.values, change, row.ordinal, row.snapshotId]);
      yield batchOfRows(
        rows.map((row) => places.map((place) => row[place])),
        places.length,
      );
    }
  }

  async function* read(wanted: readonly NestedField[], job: Job): AsyncGenerator<Batch> {
    const advance = startWork(job, 'Comparing snapshots', changing.length);
    const net = how.kind === 'net' ? newBalance() : undefined;
    for (const [ordinal, to] of changing.entries()) {
      const commit = { ordinal, snapshotId: to.snapshotId };
      const from = snapshotById(table.metadata, to.parentSnapshotId);
      const isOrphaned = !from && to.parentSnapshotId !== undefined;
      const candidates = await (isOrphaned
        ? candidatesWithin(table, to, job)
        : findCandidates(table, { from, to }, job));
      try {
        // Where no row leaves there is nothing to cancel or to pair, so none need be held.
        if (how.kind === 'files' || (!net && candidates.dropped.length + candidates.shared.length === 0)) {
          yield* asTheyAre(candidates, commit, wanted, job);
        } else {
          const balance = net ?? newBalance();
          for await (const { side, batch } of movedRows(table, candidates, own, job))
            for (const values of rowsOf(batch)) balance.add(side, { ...commit, values });
          if (!net) yield* batchesOf(how.kind === 'updates' ? withUpdates(balance, how) : remaining(balance), wanted);
        }
      } catch (cause) {
        if (!isOrphaned || !hasCode(cause, 'NOT_FOUND')) throw cause;
        throw new BergyError(
          'NOT_FOUND',
          `The rows that snapshot ${to.snapshotId} removed went when its parent expired.`,
          {
            hint: `Start after it: give create_changelog_view options => map('start-snapshot-id', '${to.snapshotId}').`,
            location: cause.location,
            cause,
          },
        );
      }
      advance();
    }
    if (net) yield* batchesOf(remaining(net), wanted);
  }

  return { fields, read: async (job, wanted = fields) => read(wanted, job) };
}
