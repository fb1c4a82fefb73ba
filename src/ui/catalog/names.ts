import type { CatalogEntry, Current, TableEntry } from '../../session/api';
import { quoteParts, sameName } from '../../spec/quote';

/** What names resolve against. */
export interface Scope {
  catalogs: CatalogEntry[];
  current: Current;
}

export function allTables({ catalogs }: Scope): TableEntry[] {
  return catalogs.flatMap((catalog) => catalog.namespaces.flatMap((namespace) => namespace.tables));
}

export function fullName(table: TableEntry): string[] {
  return [table.catalog, ...table.namespace, table.name];
}

export function tableKey(table: TableEntry): string {
  return JSON.stringify(fullName(table));
}

/** The table's name for SQL, without its catalog where that changes nothing. */
export function sqlName(table: TableEntry, scope: Scope): string {
  const shadowed = scope.catalogs.some((catalog) => sameName(catalog.name, table.namespace[0] ?? catalog.name));
  return quoteParts(fullName(table).slice(table.catalog === scope.current.catalog && !shadowed ? 1 : 0));
}

export function startsWithParts(name: string[], start: string[]): boolean {
  return start.length <= name.length && start.every((part, index) => sameName(part, name[index]));
}

/** The full names that these parts could be the start of, likeliest first. */
export function expansions(parts: string[], { current }: Scope): string[][] {
  return [parts, [current.catalog, ...parts], [current.catalog, ...current.namespace, ...parts]];
}

/** The table that a name starts with. `suffix` is the rest, such as a metadata table or a branch. */
export function findTable(parts: string[], scope: Scope): { table: TableEntry; suffix: string[] } | undefined {
  const tables = allTables(scope);
  for (const name of expansions(parts, scope)) {
    const matches = tables.filter((table) => startsWithParts(name, fullName(table)));
    const table = matches.find((match) => name.includes(match.name)) ?? matches[0];
    if (table) return { table, suffix: name.slice(fullName(table).length) };
  }
  return undefined;
}
