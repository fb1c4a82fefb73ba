// Statements that create, change and drop views.
import type { Catalog } from '../../catalog/catalog';
import { nameTaken } from '../../catalog/names';
import type { ViewCatalog } from '../../catalog/views';
import { BergyError, hasCode } from '../../spec/errors';
import { quoteParts } from '../../spec/quote';
import { hideUrlSecrets } from '../../spec/url-secrets';
import { analysisError } from '../analyse/errors';
import type { TableName } from '../ast/query';
import type { AlterView, CreateView, DropView } from '../ast/views';
import type { StatementContext, StatementResult } from '../context';
import { partsOf, tableAddress, tableKey } from '../names';
import { done } from '../result';
import { defineView } from '../views/define';
import { findStoredView, QUERY_COLUMN_NAMES, toStored } from '../views/stored';
import { addTemporaryView, dropTemporaryView } from '../views/temporary';
import { findTemporaryView, type View } from '../views/view';
import { renamedTo } from './table-names';
import { checkNoTransaction } from './transactions';

const RESERVED = ['provider', 'location', 'format-version', QUERY_COLUMN_NAMES];

function noSuchView({ parts, at }: TableName): BergyError {
  const hint = 'SHOW VIEWS lists the views that do.';
  return new BergyError('NOT_FOUND', `View ${quoteParts(parts)} does not exist.`, { hint, position: at });
}

function viewsOf({ views, name }: Catalog): ViewCatalog {
  if (views) return views;
  throw new BergyError('UNSUPPORTED', `Catalog ${name} cannot hold views.`, {
    hint: 'Create it in the local catalog, or as a TEMPORARY VIEW. Either can read the tables of any catalog.',
  });
}

async function createStoredView(statement: CreateView, context: StatementContext): Promise<StatementResult> {
  checkNoTransaction('create a view', context);
  const { state, job } = context;
  const { catalog, identifier } = tableAddress(statement.view.parts, state);
  const [views, name] = [viewsOf(catalog), tableKey(catalog, identifier)];
  if (/\bread_file\b/i.test(statement.sql) && hideUrlSecrets(statement.sql) !== statement.sql) {
    throw new BergyError('UNSUPPORTED', `View ${name} would store a URL with its secret.`, {
      hint: 'Make it a TEMPORARY VIEW, or keep the rows with CREATE TABLE … AS.',
    });
  }
  const view = await defineView(partsOf(catalog, identifier), statement, context);
  if (view.temporaries.size > 0) {
    const message = `View ${name} would outlast the temporary view ${[...view.temporaries][0]}, which it reads.`;
    throw analysisError(message, 'Make both of them temporary, or neither.');
  }
  const stored = toStored(view, statement, catalog, job.clock.now());
  const existing = await views.find(identifier, job);
  if (existing && statement.mode === 'create-or-replace') {
    await views.change(existing, stored, job);
    return done(`Replaced view ${name}.`);
  }
  try {
    if (existing) throw nameTaken(existing.identifier);
    await views.create(identifier, stored, job);
    return done(`Created view ${name}.`);
  } catch (error) {
    if (statement.mode !== 'create-if-not-exists' || !hasCode(error, 'ALREADY_EXISTS')) throw error;
    return done(`${name} already exists, so nothing changed.`);
  }
}

export async function createView(statement: CreateView, context: StatementContext): Promise<StatementResult> {
  if (!statement.temporary) return createStoredView(statement, context);
  const { parts } = statement.view;
  addTemporaryView(await defineView(parts, statement, context), statement.mode === 'create-or-replace', context.state);
  return done(`Created the temporary view ${quoteParts(parts)}.`);
}

async function alterTemporaryView(
  view: View,
  change: AlterView['change'],
  context: StatementContext,
): Promise<StatementResult> {
  const { state } = context;
  if (change.kind === 'query') {
    addTemporaryView(await defineView(view.parts, change, context), true, state);
    return done(`Replaced the temporary view ${quoteParts(view.parts)}.`);
  }
  if (change.kind !== 'rename') throw analysisError('A temporary view has no properties.');
  if (change.to.parts.length > 1) throw analysisError("A temporary view's name has one part.");
  const parts = [...view.parts.slice(0, -1), ...change.to.parts];
  addTemporaryView({ ...view, parts }, false, state);
  dropTemporaryView(view.parts, state);
  return done(`Renamed the temporary view ${quoteParts(view.parts)} to ${quoteParts(parts)}.`);
}

export async function alterView(
  { view: name, change }: AlterView,
  context: StatementContext,
): Promise<StatementResult> {
  const temporary = findTemporaryView(name.parts, context.state);
  if (temporary) return alterTemporaryView(temporary, change, context);
  checkNoTransaction('change a view', context);
  const view = await findStoredView(name.parts, context);
  if (!view) throw noSuchView(name);
  const { catalog, identifier, metadata } = view;
  if (change.kind === 'query')
    throw analysisError('ALTER VIEW … AS does not apply to an Iceberg view.', 'Write CREATE OR REPLACE VIEW.');
  if (change.kind === 'rename') {
    const to = renamedTo(view, change.to, context.state);
    await viewsOf(catalog).rename(identifier, to);
    return done(`Renamed view ${tableKey(catalog, identifier)} to ${tableKey(catalog, to)}.`);
  }
  const [set, remove] = change.kind === 'set-properties' ? [change.properties, []] : [new Map(), change.keys];
  const reserved = [...set.keys(), ...remove].find((key) => RESERVED.includes(key));
  if (reserved) throw analysisError(`The view property ${reserved} is reserved.`);
  const unset = change.strict ? remove.find((key) => !metadata.properties.has(key)) : undefined;
  if (unset !== undefined) throw analysisError(`The view has no property ${unset}.`, 'Add IF EXISTS to pass over it.');
  await viewsOf(catalog).change(view, { set, remove }, context.job);
  return done(`Changed the properties of view ${tableKey(catalog, identifier)}.`);
}

export async function dropView(
  { view: name, ifExists }: DropView,
  context: StatementContext,
): Promise<StatementResult> {
  if (dropTemporaryView(name.parts, context.state))
    return done(`Dropped the temporary view ${quoteParts(name.parts)}.`);
  checkNoTransaction('drop a view', context);
  const view = await findStoredView(name.parts, context);
  if (!view && !ifExists) throw noSuchView(name);
  if (!view) return done(`View ${quoteParts(name.parts)} does not exist, so nothing changed.`);
  await viewsOf(view.catalog).drop(view.identifier);
  return done(`Dropped view ${tableKey(view.catalog, view.identifier)}.`);
}
