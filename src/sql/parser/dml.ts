// Statements that change rows.
import type { Position } from '../../spec/errors';
import type {
  Assignment,
  Delete,
  Insert,
  Merge,
  MergeAction,
  MergeClause,
  PartitionValue,
  RowChange,
  Update,
} from '../ast/dml';
import type { Expr } from '../ast/expression';
import type { Query } from '../ast/query';
import type { Statement } from '../ast/statement';
import { expression, valueExpression } from './expressions';
import {
  accept,
  action,
  after,
  choice,
  expect,
  here,
  lacking,
  list,
  meanings,
  on,
  optional,
  otherwise,
  parenList,
  refuse,
  repeat,
  rule,
  sees,
  unsupported,
  when,
} from './grammar';
import { startsSubquery } from './lookahead';
import { columnPath, identifier, optionalTableWord, tableName } from './names';
import { afterFrom, finishQuery, NO_CTES, query, queryAfter, withClause, type WithClause } from './queries';
import { fromClause, relationPrimary, tableAlias } from './relations';

function partitionValue(): PartitionValue {
  return { at: here(), column: identifier(), value: after('=', valueExpression) };
}

/** An insert, up to its query. */
const insertHead = rule('insertHead', (): Omit<Insert, 'query'> => {
  const at = here();
  expect('INSERT');
  const overwrite = choice([
    lacking('OVERWRITE DIRECTORY', 'INSERT OVERWRITE DIRECTORY'),
    lacking('OVERWRITE LOCAL DIRECTORY', 'INSERT OVERWRITE DIRECTORY'),
    ...meanings({ INTO: false, OVERWRITE: true }),
  ]);
  optionalTableWord();
  const table = tableName();
  after('WITH (', () => unsupported('options on a table', at, 'Set table properties instead.'));
  const partitionClause = (): PartitionValue[] => parenList(partitionValue);
  const early = after('PARTITION', partitionClause);
  after('IF NOT EXISTS', () => unsupported('INSERT … IF NOT EXISTS', at));
  const byName = accept('BY NAME');
  const columns = optional(
    () => parenList(columnPath),
    () => !byName && !startsSubquery(),
  );
  // Impala lists the columns first.
  const partition = after('PARTITION', partitionClause, () => !early) ?? early ?? [];
  const replaceWhere = after('REPLACE WHERE', expression, () => !overwrite);
  return {
    kind: 'insert',
    at,
    table,
    overwrite: overwrite || !!replaceWhere,
    partition,
    columns,
    byName,
    replaceWhere,
  };
});

function under(clause: WithClause, body: Query): Query {
  return clause === NO_CTES ? body : { kind: 'query', at: body.at, ...clause, body, orderBy: [] };
}

/** A query that starts with `FROM`, or Hive's inserts that share one. */
function fromFirst(at: Position, clause: WithClause): Statement {
  const from = fromClause();
  const rest = (): Query => finishQuery(at, clause, afterFrom(from));
  const inserts = (): Statement => {
    const all = repeat(() => optional((): Insert => ({ ...insertHead(), query: rest() })));
    return all.length === 1 ? all[0] : { kind: 'multi-insert', at, inserts: all };
  };
  return choice([when(() => sees('INSERT'), inserts), otherwise(rest)]);
}

function target(at: Position, clause: WithClause): RowChange {
  return { at, ...clause, table: tableName(), alias: tableAlias() };
}

function assignments(): Assignment[] {
  return list(() => {
    const path = columnPath();
    expect('=');
    return { target: path, value: expression() };
  });
}

function update(change: RowChange): Update {
  expect('SET');
  return { kind: 'update', ...change, assignments: assignments(), where: after('WHERE', expression) };
}

function remove(change: RowChange): Delete {
  return { kind: 'delete', ...change, where: after('WHERE', expression) };
}

function mergeInsert(at: Position): MergeAction {
  const columns = optional(() => parenList(columnPath));
  expect('VALUES');
  const values: Expr[] = parenList(expression);
  return action(() => {
    if (!columns) return { kind: 'insert-row', values };
    if (columns.length !== values.length) {
      refuse('ANALYSIS', `This INSERT names ${columns.length} columns, but has ${values.length} values.`, at);
    }
    return { kind: 'insert', assignments: columns.map((column, i) => ({ target: column, value: values[i] })) };
  });
}

function mergeClause(): MergeClause {
  const at = here();
  expect('WHEN');
  const kind = choice(
    meanings({
      MATCHED: 'matched',
      'NOT MATCHED BY SOURCE': 'not-matched-by-source',
      'NOT MATCHED BY TARGET': 'not-matched',
      'NOT MATCHED': 'not-matched',
    }),
  );
  const condition = after('AND', expression);
  expect('THEN');
  const actionAt = here();
  const taken = choice<MergeAction>([
    on('DELETE', () => ({ kind: 'delete' })),
    on('UPDATE SET *', () => ({ kind: 'update', assignments: 'star' })),
    on('UPDATE SET', () => ({ kind: 'update', assignments: assignments() })),
    on('INSERT *', () => ({ kind: 'insert', assignments: 'star' })),
    on('INSERT', mergeInsert),
  ]);
  action(() => checkAction(kind, taken, actionAt));
  return { at, when: kind, condition, action: taken };
}

function clauseName(kind: MergeClause['when']): string {
  return `WHEN ${kind.toUpperCase().replaceAll('-', ' ')}`;
}

function checkAction(kind: MergeClause['when'], taken: MergeAction, at: Position): void {
  if (taken.kind.startsWith('insert') !== (kind === 'not-matched')) {
    refuse('SYNTAX', `${clauseName(kind)} can only ${kind === 'not-matched' ? 'INSERT' : 'UPDATE or DELETE'}.`, at);
  }
  if (kind === 'not-matched-by-source' && taken.kind === 'update' && taken.assignments === 'star') {
    refuse('SYNTAX', `${clauseName(kind)} has no source row for UPDATE SET * to copy.`, at);
  }
}

function checkReachable(clauses: readonly MergeClause[]): void {
  const unconditional = new Set<string>();
  for (const { when: kind, condition, at } of clauses) {
    if (unconditional.has(kind)) {
      const hint = 'Give the earlier clause a condition, with AND.';
      refuse('SYNTAX', `This clause is never reached: an earlier ${clauseName(kind)} takes every row.`, at, hint);
    }
    if (!condition) unconditional.add(kind);
  }
}

function merge(at: Position, clause: WithClause): Merge {
  const schemaEvolution = accept('WITH SCHEMA EVOLUTION');
  expect('INTO');
  const change = target(at, clause);
  expect('USING');
  const source = relationPrimary();
  expect('ON');
  const condition = expression();
  const clauses = [mergeClause(), ...repeat(() => optional(mergeClause))];
  action(() => checkReachable(clauses));
  return { kind: 'merge', ...change, schemaEvolution, source, on: condition, clauses };
}

/** The statements that may start with `WITH`. */
export const queryOrDml = rule('queryOrDml', (): Statement => {
  const [at, clause] = [here(), withClause()];
  return choice<Statement>(
    [
      otherwise(() => ({ ...insertHead(), at, query: under(clause, query()) })),
      on('DELETE FROM', () => remove(target(at, clause))),
      on('UPDATE', () => update(target(at, clause))),
      on('MERGE', () => merge(at, clause)),
      on('FROM', () => fromFirst(at, clause)),
      otherwise(() => queryAfter(at, clause)),
    ],
    'SELECT, INSERT, UPDATE, DELETE or MERGE',
  );
});
