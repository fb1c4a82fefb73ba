// Listings of what a session can name.
import { BOOLEAN, STRING } from '../../exec/types';
import { compareStrings, type Value } from '../../spec/values';
import { allFunctionNames } from '../analyse/call';
import type { Statement, StatementOf } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { namespaceAddress } from '../names';
import { quoteParts } from '../../spec/quote';
import { rowsResult } from '../result';
import { GLOBAL_TEMP } from '../views/view';

/** Spark's patterns are regular expressions, in which `*` is any text. One that is not valid matches nothing. */
function matching(names: Iterable<string>, pattern: string | undefined): string[] {
  const tests = (pattern?.trim().split('|') ?? ['*']).flatMap((each) => {
    try {
      return new RegExp(`^(?:${each.replace(/\*+/g, '.*')})$`, 'is');
    } catch {
      return [];
    }
  });
  return [...names].filter((name) => tests.some((test) => test.test(name))).sort(compareStrings);
}

function listing(column: string, names: Iterable<string>, pattern: string | undefined): StatementResult {
  return rowsResult(
    { [column]: STRING },
    matching(names, pattern).map((name) => [name]),
  );
}

export function showCatalogs({ pattern }: StatementOf<'show-catalogs'>, { state }: StatementContext): StatementResult {
  return listing('catalog', state.catalogs.keys(), pattern);
}

export function showFunctions({ pattern, userOnly }: StatementOf<'show-functions'>): StatementResult {
  return listing('function', userOnly ? [] : allFunctionNames(), pattern);
}

export function showCurrentNamespace(_: Statement, { state }: StatementContext): StatementResult {
  return rowsResult({ catalog: STRING, namespace: STRING }, [[state.catalog, quoteParts(state.namespace)]]);
}

export async function showNamespaces(
  statement: StatementOf<'show-namespaces'>,
  { state }: StatementContext,
): Promise<StatementResult> {
  const { catalog, namespace } = namespaceAddress(statement.namespace?.parts ?? [], state);
  return listing('namespace', (await catalog.listNamespaces(namespace)).map(quoteParts), statement.pattern);
}

export async function showTables(
  statement: StatementOf<'show-tables'>,
  { state }: StatementContext,
): Promise<StatementResult> {
  const address = namespaceAddress(statement.namespace?.parts ?? [state.catalog, ...state.namespace], state);
  const tables = address.namespace.length > 0 ? await address.catalog.listTables(address.namespace) : [];
  const names = matching(
    tables.map(({ identifier }) => identifier.name),
    statement.pattern,
  );
  const rows = names.map((name) => [quoteParts(tables[0].identifier.namespace), name, false]);
  return rowsResult({ namespace: STRING, tableName: STRING, isTemporary: BOOLEAN }, rows);
}

/** Temporary views come last, whichever namespace is asked for. */
export async function showViews(
  { namespace: given, pattern }: StatementOf<'show-views'>,
  { state }: StatementContext,
): Promise<StatementResult> {
  const temporary = (place: string): Value[][] => {
    const views = [...state.views.values()].filter(({ parts }) => (parts.at(-2) ?? '') === place);
    return matching(
      views.map(({ parts }) => parts.at(-1)!),
      pattern,
    ).map((name) => [place, name, true]);
  };
  const stored = async (): Promise<Value[][]> => {
    const { catalog, namespace } = namespaceAddress(given?.parts ?? [state.catalog, ...state.namespace], state);
    const views = (namespace.length > 0 && (await catalog.views?.list(namespace))) || [];
    return matching(
      views.map(({ name }) => name),
      pattern,
    ).map((name) => [quoteParts(views[0].namespace), name, false]);
  };
  const own = given?.parts[0].toLowerCase() === GLOBAL_TEMP ? temporary(GLOBAL_TEMP) : await stored();
  return rowsResult({ namespace: STRING, viewName: STRING, isTemporary: BOOLEAN }, [...own, ...temporary('')]);
}
