import { BergyError } from '../../spec/errors';
import { quoteParts } from '../../spec/quote';
import type { AlterView, CreateView, DropView } from '../ast/views';
import type { StatementContext, StatementResult } from '../context';
import { done } from '../result';
import { defineView } from '../views/define';
import { addTemporaryView, dropTemporaryView } from '../views/temporary';
import { findTemporaryView } from '../views/view';

function noSuchView({ parts, at }: DropView['view']): BergyError {
  return new BergyError('NOT_FOUND', `View ${quoteParts(parts)} does not exist.`, { position: at });
}

export async function createView(statement: CreateView, context: StatementContext): Promise<StatementResult> {
  const { parts } = statement.view;
  if (!statement.temporary) throw new BergyError('UNSUPPORTED', 'Bergy has only temporary views yet.');
  addTemporaryView(await defineView(parts, statement, context), statement.mode === 'create-or-replace', context.state);
  return done(`Created the temporary view ${quoteParts(parts)}.`);
}

export async function alterView(
  { view: name, change }: AlterView,
  context: StatementContext,
): Promise<StatementResult> {
  const { state } = context;
  const view = findTemporaryView(name.parts, state);
  if (!view) throw noSuchView(name);
  if (change.kind === 'query') {
    addTemporaryView(await defineView(view.parts, change, context), true, state);
    return done(`Replaced the temporary view ${quoteParts(view.parts)}.`);
  }
  if (change.kind !== 'rename') throw new BergyError('ANALYSIS', 'A temporary view has no properties.');
  if (change.to.parts.length > 1)
    throw new BergyError('ANALYSIS', "A temporary view's name has one part.", { position: change.to.at });
  const parts = [...view.parts.slice(0, -1), ...change.to.parts];
  addTemporaryView({ ...view, parts }, false, state);
  dropTemporaryView(view.parts, state);
  return done(`Renamed the temporary view ${quoteParts(view.parts)} to ${quoteParts(parts)}.`);
}

export function dropView({ view, ifExists }: DropView, { state }: StatementContext): StatementResult {
  if (dropTemporaryView(view.parts, state)) return done(`Dropped the temporary view ${quoteParts(view.parts)}.`);
  if (!ifExists) throw noSuchView(view);
  return done(`View ${quoteParts(view.parts)} does not exist, so nothing changed.`);
}
