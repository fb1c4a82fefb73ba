// One use of a table in a statement: ties the plan's columns to the table's fields.
import { attribute, type Attribute } from '../../exec/plan/scalar';
import type { RowSource } from '../../inspect/define';
import { changelogTable } from '../../inspect/diff/changelog';
import { metadataTable } from '../../inspect/metadata-tables';
import { snapshotsBetween } from '../../scan/changes';
import { metadataColumns } from '../../scan/metadata-columns';
import type { ScanPlan } from '../../scan/plan';
import { sameName } from '../../spec/quote';
import type { NestedField } from '../../spec/types';
import type { Bound, ScopeColumn } from '../analyse/scope';
import type { FileRows } from '../import/read-file';
import type { ReadTarget } from '../tables';

const UNKNOWN_ROWS = 100_000;
const METADATA_ROWS = 1000;

/** Undefined where a scan gives the rows. */
export function rowSourceOf({
  catalog,
  table,
  snapshot,
  computed,
  metadataTable: name,
}: ReadTarget): RowSource | undefined {
  if (name === 'changes') return changelogTable(table, snapshotsBetween(table, undefined, snapshot), { kind: 'files' });
  return name === undefined ? computed : metadataTable(table, name, snapshot, catalog.name);
}

export class Source {
  /** Gives the rows where they do not come from a scan: those of a metadata table, a table function or a file. */
  readonly metadataTable: RowSource | undefined;
  /** By attribute id. */
  readonly fields = new Map<number, NestedField>();
  readonly bound: Bound;
  /** The scans that have been planned for it. */
  readonly plans: ScanPlan[] = [];

  constructor(
    private readonly origin: ReadTarget | FileRows,
    number: number,
  ) {
    const [target, file] = 'table' in origin ? [origin, undefined] : [undefined, origin];
    const { snapshot, qualifier = [] } = target ?? {};
    this.metadataTable = file ?? rowSourceOf(this.target);
    const own = (this.metadataTable ?? this.target.schema).fields;
    const all = [...own, ...(this.metadataTable ? [] : metadataColumns(this.target.table.metadata))];
    const columns = all.map((field, i): ScopeColumn => {
      const column = { name: field.name, attribute: attribute(field.type), qualifier };
      this.fields.set(column.attribute.id, field);
      return i < own.length ? column : { ...column, hidden: 'metadata' };
    });
    const rows = this.metadataTable
      ? (file?.rowCount ?? METADATA_ROWS)
      : snapshot
        ? Number(snapshot.summary.get('total-records')) || UNKNOWN_ROWS
        : 0;
    const structs = columns.filter(
      (each) => !this.metadataTable && !each.hidden && each.attribute.type.kind === 'struct',
    );
    const narrowable = structs.map((each) => each.attribute.id);
    this.bound = {
      plan: { kind: 'scan', source: number, output: columns.map((each) => each.attribute), rows, narrowable },
      columns: columns.filter((each) => !each.hidden || !own.some((field) => sameName(field.name, each.name))),
    };
  }

  get target(): ReadTarget {
    if ('table' in this.origin) return this.origin;
    throw new Error('A file has no table to scan.');
  }

  attributeOf({ id: fieldId }: NestedField): Attribute {
    const [id, { type }] = [...this.fields].find(([, field]) => field.id === fieldId)!;
    return { id, type };
  }
}
