import type { Catalog } from '../../catalog/catalog';
import type { Namespace } from '../../catalog/table';
import { STRING } from '../../exec/types';
import { BergyError, hasCode } from '../../spec/errors';
import type { NamespaceName, StatementOf } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { catalogNamed, type NamespaceAddress, namespaceAddress } from '../names';
import { quoteParts } from '../../spec/quote';
import { done, rowsResult } from '../result';
import { DEFAULT_NAMESPACE } from '../state';
import { located } from '../tables';
import { sortedByKey } from './properties';
import { checkNoTransaction } from './transactions';

function addressOf({ parts, at }: NamespaceName, { state }: StatementContext): NamespaceAddress & { name: string } {
  const { catalog, namespace } = namespaceAddress(parts, state);
  if (namespace.length > 0) return { catalog, namespace, name: quoteParts([catalog.name, ...namespace]) };
  const hint = `Name a namespace in it, such as ${quoteParts([catalog.name, ...DEFAULT_NAMESPACE])}.`;
  throw new BergyError('ANALYSIS', `${catalog.name} is a catalog, not a namespace.`, { hint, position: at });
}

async function findNamespace(catalog: Catalog, namespace: Namespace): Promise<Namespace | undefined> {
  try {
    return (await catalog.loadNamespace(namespace)).namespace;
  } catch (error) {
    if (hasCode(error, 'NOT_FOUND')) return undefined;
    throw error;
  }
}

export async function createNamespace(
  statement: StatementOf<'create-namespace'>,
  context: StatementContext,
): Promise<StatementResult> {
  checkNoTransaction('create a namespace', context);
  const { catalog, namespace, name } = addressOf(statement.namespace, context);
  try {
    await catalog.createNamespace(namespace, statement.properties);
  } catch (error) {
    if (!statement.ifNotExists || !hasCode(error, 'ALREADY_EXISTS')) throw error;
    return done(`Namespace ${name} already exists, so nothing changed.`);
  }
  return done(`Created namespace ${name}.`);
}

export async function alterNamespace(
  statement: StatementOf<'alter-namespace'>,
  context: StatementContext,
): Promise<StatementResult> {
  checkNoTransaction('change a namespace', context);
  const { catalog, namespace, name } = addressOf(statement.namespace, context);
  const { change } = statement;
  await catalog.updateNamespace(
    namespace,
    change.kind === 'set-properties' ? { set: change.properties } : { remove: change.keys },
  );
  return done(`Changed the properties of namespace ${name}.`);
}

async function dropContents(catalog: Catalog, namespace: Namespace): Promise<void> {
  for (const identifier of (await catalog.views?.list(namespace)) ?? []) await catalog.views!.drop(identifier);
  for (const { identifier } of await catalog.listTables(namespace)) await catalog.dropTable(identifier);
  for (const child of await catalog.listNamespaces(namespace)) {
    await dropContents(catalog, child);
    await catalog.dropNamespace(child);
  }
}

export async function dropNamespace(
  statement: StatementOf<'drop-namespace'>,
  context: StatementContext,
): Promise<StatementResult> {
  checkNoTransaction('drop a namespace', context);
  const { catalog, namespace, name } = addressOf(statement.namespace, context);
  if (statement.ifExists && !(await findNamespace(catalog, namespace))) {
    return done(`Namespace ${name} does not exist, so nothing changed.`);
  }
  if (statement.cascade) await dropContents(catalog, namespace);
  await catalog.dropNamespace(namespace);
  return done(`Dropped namespace ${name}.`);
}

export async function useNamespace(
  { namespace: name, only }: StatementOf<'use'>,
  { state }: StatementContext,
): Promise<StatementResult> {
  if (only === 'catalog') catalogNamed(name.parts[0], state);
  const { catalog, namespace } = namespaceAddress(name.parts, state);
  if (namespace.length > 0) {
    state.namespace = (await located(name.at, () => catalog.loadNamespace(namespace))).namespace;
  } else if (catalog.name !== state.catalog) {
    state.namespace = (await findNamespace(catalog, DEFAULT_NAMESPACE)) ?? [];
  }
  state.catalog = catalog.name;
  return done(`Names now resolve in ${quoteParts([state.catalog, ...state.namespace])}.`);
}

const OWN_ROWS = new Map([
  ['comment', 'Comment'],
  ['location', 'Location'],
  ['owner', 'Owner'],
]);

export async function describeNamespace(
  statement: StatementOf<'describe-namespace'>,
  context: StatementContext,
): Promise<StatementResult> {
  const { catalog, namespace: wanted } = addressOf(statement.namespace, context);
  const { namespace, properties } = await catalog.loadNamespace(wanted);
  const rows = [
    ['Catalog Name', catalog.name],
    ['Namespace Name', quoteParts(namespace)],
    ...[...OWN_ROWS].filter(([key]) => properties.has(key)).map(([key, label]) => [label, properties.get(key)!]),
  ];
  const others = sortedByKey(properties).filter(([key]) => !OWN_ROWS.has(key));
  const listed = others.map(([key, value]) => `(${key},${value})`).join(', ');
  if (statement.extended) rows.push(['Properties', listed && `(${listed})`]);
  return rowsResult({ info_name: STRING, info_value: STRING }, rows);
}
