// The arguments and options that the procedures which rewrite files share.
import { checkWritable } from '../../commit/guards';
import type { CommitOptions, RewriteContext } from '../../maintenance/rewrite/commits';
import { JOB_ORDERS } from '../../maintenance/rewrite/groups';
import { BergyError, hasCode } from '../../spec/errors';
import type { StatementContext } from '../context';
import { changeTable, type NamedTable } from '../tables';
import { booleanOption, choiceOption, wholeOption } from './options';

export const REWRITE_OPTIONS = {
  'target-file-size-bytes': wholeOption(1),
  'min-file-size-bytes': wholeOption(0),
  'max-file-size-bytes': wholeOption(1),
  'min-input-files': wholeOption(1),
  'rewrite-all': booleanOption,
  'max-file-group-size-bytes': wholeOption(1),
  'max-file-group-input-files': wholeOption(1),
  'max-concurrent-file-group-rewrites': wholeOption(1),
  'max-files-to-rewrite': wholeOption(1),
  'rewrite-job-order': choiceOption(JOB_ORDERS),
  'partial-progress.enabled': booleanOption,
  'partial-progress.max-commits': wholeOption(1),
};

/** Reads SQL that an argument holds. A position in that text would point at the wrong place of the statement. */
export function withinArgument<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (!hasCode(cause, 'SYNTAX', 'ANALYSIS')) throw cause;
    throw new BergyError('ANALYSIS', `The argument ${name} is not valid. ${cause.message}`, {
      hint: cause.hint,
      cause,
    });
  }
}

/** A transaction commits once, so within one there is no partial progress. */
export function withinTransaction<Options extends CommitOptions>(
  options: Options,
  { state }: StatementContext,
): Options {
  return state.transaction ? { ...options, 'partial-progress.enabled': false } : options;
}

export function rewriteContext({ catalog, table }: NamedTable, context: StatementContext): RewriteContext {
  checkWritable(table);
  return {
    job: context.job,
    commit: async (read, change) => (await changeTable({ catalog, table: read }, change, context)).table,
  };
}

/** Says what partial progress went on despite. */
export function faultsMessage([first]: readonly BergyError[]): string | undefined {
  return first && `Some files were left as they were. ${first.message}`;
}
