// The arguments and options that the procedures which rewrite files share.
import { refuse } from '../../catalog/layout';
import { checkWritable } from '../../commit/guards';
import { simplify } from '../../exec/optimize/simplify';
import { type Expression, TRUE } from '../../expr/expression';
import type { CommitOptions, RewriteContext } from '../../maintenance/rewrite/commits';
import { JOB_ORDERS } from '../../maintenance/rewrite/groups';
import { BergyError, hasCode } from '../../spec/errors';
import { analyseCondition } from '../analyse/expression';
import type { StatementContext } from '../context';
import { partsOf } from '../names';
import { parseExpression } from '../parser/parse';
import { Planner } from '../query/planner';
import { scanFilter } from '../query/scan-filter';
import { changeTable, type NamedTable } from '../tables';
import { headOf } from '../versions';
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

export function whereFilter(where: string | undefined, named: NamedTable, context: StatementContext): Expression {
  if (where === undefined) return TRUE;
  return withinArgument('where', () => {
    const planner = new Planner(context);
    const qualifier = partsOf(named.catalog, named.table.identifier);
    const source = planner.addSource({ ...named, qualifier, ...headOf(named.table) });
    const scope = { env: planner.env, clause: 'WHERE', columns: source.bound.columns };
    const { filter, exact } = scanFilter([simplify(analyseCondition(parseExpression(where), scope))], source);
    if (!exact) refuse('Iceberg cannot choose files by this condition.', 'Compare bare columns with constants.');
    return filter;
  });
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
