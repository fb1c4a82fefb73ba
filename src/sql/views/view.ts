// What a statement needs to know of a view, whether a session or a catalog keeps it.
import type { Namespace } from '../../catalog/table';
import type { Field } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import { quoteParts } from '../../spec/quote';
import type { Query } from '../ast/query';
import type { SessionState, StatementContext } from '../context';
import type { ReadTarget } from '../tables';

/** Spark's namespace for the temporary views that its sessions share. */
export const GLOBAL_TEMP = 'global_temp';

export interface ViewField extends Field {
  readonly doc?: string;
  /** The query's column of this name. Without one, it is the column at the same position. */
  readonly source?: string;
}

export interface View {
  /** The name in full. */
  readonly parts: readonly string[];
  readonly fields: readonly ViewField[];
  /** A changelog view has no SQL. */
  readonly query: Query | ((context: StatementContext) => Promise<ReadTarget>);
  /** Where the names in the query resolve. */
  readonly catalog: string;
  readonly namespace: Namespace;
  /** The keys of the temporary views that the query named at first. No later one can capture a table's name. */
  readonly temporaries: ReadonlySet<string>;
}

export function viewKey(parts: readonly string[]): string {
  return quoteParts(parts).toLowerCase();
}

/** A temporary view hides a table of the same name, unless that is qualified. */
export function findTemporaryView(parts: readonly string[], { views }: SessionState): View | undefined {
  return views.get(viewKey(parts));
}

export function notATable(parts: readonly string[]): BergyError {
  return new BergyError('ANALYSIS', `${quoteParts(parts)} is a view, and this statement needs a table.`, {
    hint: 'Name the table that the view reads.',
  });
}

/** A position in the view's own text would point at the wrong place in the statement, so errors lose theirs. */
export function inView<T>(parts: readonly string[], work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof BergyError)) throw cause;
    const { code, message, hint, location } = cause;
    const text = message.startsWith('In view ') ? message : `In view ${quoteParts(parts)}: ${message}`;
    throw new BergyError(code, text, { hint, location, cause });
  }
}
