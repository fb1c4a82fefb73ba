// A diff of rows as a table for SQL, and as pages for a view.
import type { Table } from '../../catalog/table';
import { currentSchema } from '../../spec/metadata';
import type { ChangedRowPage, ChangeType } from '../api/analysis';
import type { Range } from '../api/common';
import { resultColumns, rowEncoder } from '../decode/rows';
import { column, defineTable, type MetadataTable } from '../define';
import { fileRef, pageOf, type Subject } from '../subject';
import type { Sides } from './files';
import { valueKey } from './keys';
import { diffRows, type RowChange, type RowDiff } from './rows';

export function diffTable(table: Table, sides: Sides): MetadataTable {
  const own = currentSchema(table.metadata).fields.map(({ name, type }, i) =>
    column<RowChange>(name, type, ({ values }) => values[i]),
  );
  const changeType = column<RowChange>('_change_type', 'string', ({ change }) => change);
  return defineTable([...own, changeType], async (job) => (await diffRows(table, sides, job)).changes);
}

export function changedRowPage(
  table: Subject,
  { from, to }: Sides,
  { fields, changes, filesRead }: RowDiff,
  range: Range,
): ChangedRowPage {
  const encode = rowEncoder(fields);
  const count = (wanted: ChangeType): number => changes.filter(({ change }) => change === wanted).length;
  const page = pageOf(changes, range, ({ change, values, path, position, inSharedFile }, index) => {
    const twin = change.startsWith('UPDATE') ? changes[change === 'UPDATE_BEFORE' ? index + 1 : index - 1] : undefined;
    const isListedNow = inSharedFile || change === 'INSERT' || change === 'UPDATE_AFTER';
    return {
      change,
      values: encode(values),
      changedColumns:
        twin &&
        fields.flatMap(({ type }, i) => (valueKey(type, values[i]) === valueKey(type, twin.values[i]) ? [] : i)),
      file: fileRef(table, 'data', path, (isListedNow ? to : from)?.snapshotId),
      position,
    };
  });
  const counts = { inserted: count('INSERT'), deleted: count('DELETE'), updated: count('UPDATE_AFTER') };
  return { ...page, columns: resultColumns(fields), counts, filesRead };
}
