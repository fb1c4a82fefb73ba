// Listings of what a session can name.
import { BOOLEAN, STRING } from '../../exec/types';
import type { Job } from '../../runtime/job';
import type { Value } from '../../spec/values';
import { allFunctionNames } from '../analyse/call';
import type { Statement, StatementOf } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { namespaceAddress } from '../names';
import { quoteParts } from '../../spec/quote';
import { rowsResult } from '../result';
import { GLOBAL_TEMP } from '../views/view';
import { matching } from './matching';

async function listing(
  column: string,
  names: Iterable<string>,
  pattern: string | undefined,
  job: Job,
): Promise<StatementResult> {
  const rows = (await matching(names, pattern, job)).map((name) => [name]);
  return rowsResult({ [column]: STRING }, rows);
}

export function showCatalogs(
  { pattern }: StatementOf<'show-catalogs'>,
  { state, job }: StatementContext,
): Promise<StatementResult> {
  return listing('catalog', state.catalogs.keys(), pattern, job);
}

export function showFunctions(
  { pattern, userOnly }: StatementOf<'show-functions'>,
  { job }: StatementContext,
): Promise<StatementResult> {
  return listing('function', userOnly ? [] : allFunctionNames(), pattern, job);
}

export function showCurrentNamespace(_: Statement, { state }: StatementContext): StatementResult {
  return rowsResult({ catalog: STRING, namespace: STRING }, [[state.catalog, quoteParts(state.namespace)]]);
}

export async function showNamespaces(
  statement: StatementOf<'show-namespaces'>,
  { state, job }: StatementContext,
): Promise<StatementResult> {
  const { catalog, namespace } = namespaceAddress(statement.namespace?.parts ?? [], state);
  return listing('namespace', (await catalog.listNamespaces(namespace)).map(quoteParts), statement.pattern, job);
}

export async function showTables(
  statement: StatementOf<'show-tables'>,
  { state, job }: StatementContext,
): Promise<StatementResult> {
  const address = namespaceAddress(statement.namespace?.parts ?? [state.catalog, ...state.namespace], state);
  const tables = address.namespace.length > 0 ? await address.catalog.listTables(address.namespace) : [];
  const names = await matching(
    tables.map(({ identifier }) => identifier.name),
    statement.pattern,
    job,
  );
  const rows = names.map((name) => [quoteParts(tables[0].identifier.namespace), name, false]);
  return rowsResult({ namespace: STRING, tableName: STRING, isTemporary: BOOLEAN }, rows);
}

/** Temporary views come last, whichever namespace is asked for. */
export async function showViews(
  { namespace: given, pattern }: StatementOf<'show-views'>,
  { state, job }: StatementContext,
): Promise<StatementResult> {
  const temporary = async (place: string): Promise<Value[][]> => {
    const views = [...state.views.values()].filter(({ parts }) => (parts.at(-2) ?? '') === place);
    return (
      await matching(
        views.map(({ parts }) => parts.at(-1)!),
        pattern,
        job,
      )
    ).map((name) => [place, name, true]);
  };
  const stored = async (): Promise<Value[][]> => {
    const { catalog, namespace } = namespaceAddress(given?.parts ?? [state.catalog, ...state.namespace], state);
    const views = (namespace.length > 0 && (await catalog.views?.list(namespace))) || [];
    return (
      await matching(
        views.map(({ name }) => name),
        pattern,
        job,
      )
    ).map((name) => [quoteParts(views[0].namespace), name, false]);
  };
  const own = given?.parts[0].toLowerCase() === GLOBAL_TEMP ? await temporary(GLOBAL_TEMP) : await stored();
  return rowsResult({ namespace: STRING, viewName: STRING, isTemporary: BOOLEAN }, [...own, ...(await temporary(''))]);
}
