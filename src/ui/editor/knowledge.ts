import type { ResultColumn, Session, TableEntry } from '../../session/api';
import { quoteParts } from '../../spec/quote';
import type { CatalogView } from '../catalog/catalog.svelte';
import { fullName, type Scope } from '../catalog/names';
import type { Knowledge } from './suggestions';

/** Answers completion's questions from the session. A question that fails only shortens the list. */
export function sessionKnowledge(session: Session, catalog: CatalogView): Knowledge {
  const columnsByScope = new WeakMap<Scope, Map<string, Promise<ResultColumn[]>>>();
  let functions: string[] | undefined;

  function metadataColumns(table: TableEntry, name: string): Promise<ResultColumn[]> {
    const cache = columnsByScope.get(catalog.scope) ?? new Map<string, Promise<ResultColumn[]>>();
    const sql = `SELECT * FROM ${quoteParts([...fullName(table), name])} LIMIT 0`;
    const columns =
      cache.get(sql) ??
      session.sql(sql).then(
        (result) => result.columns,
        () => [],
      );
    columnsByScope.set(catalog.scope, cache.set(sql, columns));
    return columns;
  }

  return {
    scope: () => catalog.scope,
    summary: async (table) => (await catalog.describe(table)).summary,
    metadataColumns,
    functionNames: async () => (functions ??= await session.functionNames().catch(() => undefined)) ?? [],
  };
}
