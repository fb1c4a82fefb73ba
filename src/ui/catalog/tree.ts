import type { JsonType, TableEntry } from '../../session/api';
import { shortTypeText, typeText } from '../common/type-text';
import type { Description } from './catalog.svelte';
import { tableKey, type Scope } from './names';

/** One line of the tree. */
export interface TreeRow {
  key: string;
  kind: 'catalog' | 'namespace' | 'table' | 'hive' | 'view' | 'column' | 'partition' | 'note';
  level: number;
  label: string;
  /** Shown at the right. */
  detail?: string;
  title?: string;
  /** Undefined for a leaf. */
  expanded?: boolean;
  table?: TableEntry;
}

export interface TreeState {
  /** Undefined where the user has not said. */
  expanded(key: string): boolean | undefined;
  description(table: TableEntry): Description | undefined;
}

export function treeRows(scope: Scope, state: TreeState): TreeRow[] {
  const rows: TreeRow[] = [];

  function branch(row: TreeRow, byDefault: boolean): boolean {
    const expanded = state.expanded(row.key) ?? byDefault;
    rows.push({ ...row, expanded });
    return expanded;
  }

  function note(parent: string, level: number, label: string): void {
    rows.push({ key: `${parent} note`, kind: 'note', level, label, title: label });
  }

  function addColumns(parent: string, level: number, columns: { name: string; type: JsonType }[]): void {
    for (const { name, type } of columns) {
      const key = parent + JSON.stringify(name);
      const title = `${name}: ${typeText(type)}`;
      const row: TreeRow = { key, kind: 'column', level, label: name, detail: shortTypeText(type), title };
      if (typeof type === 'string') rows.push(row);
      else if (branch(row, false)) addColumns(key, level + 1, partsOf(type));
    }
  }

  function addTable(table: TableEntry): void {
    const key = tableKey(table);
    if (!branch({ key, kind: table.kind ?? 'table', level: 3, label: table.name, title: table.source, table }, false))
      return;
    const { summary, error } = state.description(table) ?? {};
    if (!summary) return note(key, 4, error?.message ?? 'Loading…');
    addColumns(key, 4, summary.columns);
    summary.partitionFields.forEach((label, index) => {
      rows.push({ key: `${key} ${index}`, kind: 'partition', level: 4, label, title: `Partitioned by ${label}` });
    });
  }

  for (const { name, namespaces, error, loading } of scope.catalogs) {
    if (!branch({ key: JSON.stringify(name), kind: 'catalog', level: 1, label: name }, true)) continue;
    if (error || loading) note(JSON.stringify(name), 2, error?.message ?? 'Loading…');
    for (const { namespace, tables } of namespaces) {
      const label = namespace.join('.');
      const key = JSON.stringify([name, namespace]);
      const detail = name === scope.current.catalog && label === scope.current.namespace.join('.') ? 'in use' : '';
      if (!branch({ key, kind: 'namespace', level: 2, label, detail }, true)) continue;
      if (tables.length === 0) note(key, 3, 'No tables yet');
      tables.forEach(addTable);
    }
  }
  return rows;
}

function partsOf(type: Exclude<JsonType, string>): { name: string; type: JsonType }[] {
  switch (type.type) {
    case 'struct':
      return type.fields;
    case 'list':
      return [{ name: 'element', type: type.element }];
    case 'map':
      return [
        { name: 'key', type: type.key },
        { name: 'value', type: type.value },
      ];
  }
}
