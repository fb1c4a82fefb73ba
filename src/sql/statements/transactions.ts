import { Holder } from '../../commit/in-use';
import { BergyError, hasCode, toBergyError } from '../../spec/errors';
import type { Statement } from '../ast/statement';
import type { OpenTransaction, StatementContext, StatementResult } from '../context';
import { tableKey } from '../names';
import { done } from '../result';

/** For changes to a catalog, which are no part of any table's commit. */
export function checkNoTransaction(deed: string, { state }: StatementContext): void {
  if (!state.transaction) return;
  throw new BergyError('UNSUPPORTED', `A transaction cannot ${deed}: it is one commit to one existing table.`, {
    hint: 'COMMIT or ROLLBACK first.',
  });
}

export function begin(_: Statement, { state }: StatementContext): StatementResult {
  if (state.transaction) {
    throw new BergyError('ANALYSIS', 'A transaction is already open.', { hint: 'COMMIT or ROLLBACK it first.' });
  }
  state.transaction = { reads: new Map(), holder: new Holder() };
  return done('Began a transaction. Nobody else sees its changes before COMMIT.');
}

function close(verb: string, { state }: StatementContext): OpenTransaction {
  const open = state.transaction;
  if (!open) throw new BergyError('ANALYSIS', `There is no transaction to ${verb}.`, { hint: 'BEGIN starts one.' });
  state.transaction = undefined;
  return open;
}

export async function commit(_: Statement, context: StatementContext): Promise<StatementResult> {
  const { writes, holder } = close('commit', context);
  const committing = Promise.resolve(writes?.commit(context)).finally(() => holder?.release());
  const result = await committing.catch((error: unknown) => {
    if (hasCode(error, 'COMMIT_UNKNOWN')) throw error;
    const { code, message, ...details } = toBergyError(error).toData();
    throw new BergyError(code, `${message} The transaction was rolled back.`, { ...details, cause: error });
  });
  if (!writes || !result?.updates.length) return done('Ended the transaction, which changed nothing.');
  return done(`Committed the transaction to ${tableKey(writes.catalog, result.table.identifier)}.`);
}

export async function rollback(_: Statement, context: StatementContext): Promise<StatementResult> {
  const { writes, holder } = close('roll back', context);
  await writes?.rollback(context);
  await holder?.release();
  return done('Rolled back the transaction.');
}
