// Catalogs belong to the session: neither they nor their secrets are stored.
import { BergyError } from '../../spec/errors';
import type { StatementOf } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { catalogNamed, findCatalog } from '../names';
import { done } from '../result';
import { DEFAULT_NAMESPACE } from '../state';
import { checkNoTransaction } from './transactions';

export async function createCatalog(
  { name, ifNotExists, properties }: StatementOf<'create-catalog'>,
  context: StatementContext,
): Promise<StatementResult> {
  checkNoTransaction('create a catalog', context);
  const { state, job } = context;
  if (name === '') throw new BergyError('ANALYSIS', 'A name cannot be empty.');
  if (findCatalog(name, state)) {
    if (ifNotExists) return done(`Catalog ${name} already exists, so nothing changed.`);
    const hint = 'Choose another name, or drop that catalog first.';
    throw new BergyError('ALREADY_EXISTS', `Catalog ${name} already exists.`, { hint });
  }
  const { connectCatalog } = await import('../../catalog/connect');
  const catalog = await connectCatalog(name, properties, job);
  for (const other of state.catalogs.values()) other.lenders?.add(catalog);
  state.catalogs.set(name, catalog);
  return done(`Created catalog ${name}. It lasts until this page is closed or reloaded.`);
}

export function dropCatalog(statement: StatementOf<'drop-catalog'>, context: StatementContext): StatementResult {
  checkNoTransaction('drop a catalog', context);
  const { state } = context;
  if (statement.ifExists && !findCatalog(statement.name, state)) {
    return done(`Catalog ${statement.name} does not exist, so nothing changed.`);
  }
  const { name } = catalogNamed(statement.name, state);
  const [first] = state.catalogs.keys();
  if (name === first) throw new BergyError('ANALYSIS', `Catalog ${name} is the local one, and cannot be dropped.`);
  state.catalogs.delete(name);
  for (const other of state.catalogs.values()) other.lenders?.remove(name);
  if (state.catalog === name) [state.catalog, state.namespace] = [first, DEFAULT_NAMESPACE];
  return done(`Dropped catalog ${name}. Its tables were not touched.`);
}
