// The rows that two snapshots do not share. Rows count as a multiset, so one that only moved to another file is no change.
// Row lineage tells which old row became which new one. Without it, the identifier fields do.
import type { Table } from '../../catalog/table';
import { rowsOf } from '../../formats/columns/batch';
import type { Job } from '../../runtime/job';
import { FILE_COLUMN, POSITION_COLUMN, ROW_ID_COLUMN } from '../../scan/metadata-columns';
import { currentSchema } from '../../spec/metadata';
import type { NestedField } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { ChangeType } from '../api/analysis';
import { asOptional } from '../decode/rows';
import { Balance, match } from './balance';
import type { Sides } from './files';
import { identifierKey, valueKey } from './keys';
import { countFiles, findCandidates, movedRows } from './moved';

export interface LocatedRow {
  readonly values: readonly Value[];
  readonly path: string;
  readonly position: number;
  /** In format version 3, once a snapshot has given the row one. */
  readonly rowId?: bigint;
  /** Whether both snapshots list its file, so that only a delete file tells them apart. */
  readonly inSharedFile: boolean;
}

export interface RowChange extends LocatedRow {
  readonly change: ChangeType;
}

export interface RowDiff {
  /** The current schema's. */
  readonly fields: readonly NestedField[];
  /** The two rows of an update are adjacent. */
  readonly changes: readonly RowChange[];
  readonly filesRead: number;
}

function changesOf(
  left: readonly LocatedRow[],
  arrived: readonly LocatedRow[],
  contentOf: (row: LocatedRow) => string,
  identify?: (values: readonly Value[]) => string,
): RowChange[] {
  const taken = new Set<LocatedRow>();
  const open = (rows: readonly LocatedRow[]): LocatedRow[] => rows.filter((row) => !taken.has(row));
  const pair = (keyOf: Parameters<typeof match<LocatedRow>>[2]): Map<LocatedRow, LocatedRow> => {
    const pairs = match(open(left), open(arrived), keyOf);
    for (const [before, after] of pairs) taken.add(before).add(after);
    return pairs;
  };
  const hasLineage = [left, arrived].some((rows) => rows.some(({ rowId }) => rowId !== undefined));
  const byLineage = pair(({ rowId }) => rowId);
  // A row that was written again as it was has a new id, and is still no change.
  if (hasLineage) pair(contentOf);
  const byIdentifier = pair(({ values }) => identify?.(values));
  const changes = left.flatMap((row): RowChange[] => {
    const after = byLineage.get(row) ?? byIdentifier.get(row);
    if (!after) return taken.has(row) ? [] : [{ ...row, change: 'DELETE' }];
    return [
      { ...row, change: 'UPDATE_BEFORE' },
      { ...after, change: 'UPDATE_AFTER' },
    ];
  });
  return changes.concat(open(arrived).map((row) => ({ ...row, change: 'INSERT' })));
}

/** Both sides are read with the current schema, so a change of schema alone changes no row. */
export async function diffRows(table: Table, sides: Sides, job: Job): Promise<RowDiff> {
  const schema = currentSchema(table.metadata);
  const fields = schema.fields.map(asOptional);
  const candidates = await findCandidates(table, sides, job);
  const contentOf = ({ values }: LocatedRow): string => valueKey({ kind: 'struct', fields }, values);
  const balance = new Balance<LocatedRow>((row) => `${row.rowId ?? ''} ${contentOf(row)}`);
  const wanted = [
    ...fields,
    FILE_COLUMN,
    POSITION_COLUMN,
    ...(table.metadata.formatVersion >= 3 ? [ROW_ID_COLUMN] : []),
  ];
  for await (const { side, batch, inSharedFile } of movedRows(table, candidates, wanted, job)) {
    for (const values of rowsOf(batch)) {
      const [path, position, rowId] = values.splice(fields.length) as [string, bigint, (bigint | null)?];
      balance.add(side, { values, path, position: Number(position), rowId: rowId ?? undefined, inSharedFile });
    }
  }
  const changes = changesOf(balance.rows('left'), balance.rows('arrived'), contentOf, identifierKey(schema));
  return { fields, changes, filesRead: countFiles(candidates) };
}
