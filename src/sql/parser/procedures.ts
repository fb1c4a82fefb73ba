// `CALL`, and the statements that are other spellings of a call.
import { INT, LONG } from '../../exec/types';
import type { Position } from '../../spec/errors';
import type { Expr } from '../ast/expression';
import type { TableName } from '../ast/query';
import type { Argument, CallProcedure } from '../ast/statement';
import { quoteParts } from '../../spec/quote';
import { parameterName, stringAt } from './calls';
import { expression } from './expressions';
import {
  accept,
  action,
  refuse,
  choice,
  expect,
  here,
  list,
  on,
  optional,
  optionalChoice,
  otherwise,
  parens,
  peek,
  sees,
  when,
} from './grammar';
import { dottedName, tableName } from './names';
import { intLiteral, longLiteral } from './numbers';
import { singleString } from './strings';
import { Numeral } from './tokens';

function argument(): Argument {
  const at = here();
  return { at, name: optional(parameterName, () => sees('=>', 2)), value: expression() };
}

export function call(at: Position): CallProcedure {
  const name = dottedName();
  return {
    kind: 'call',
    at,
    name,
    args:
      parens(() =>
        optional(
          () => list(argument),
          () => !sees(')'),
        ),
      ) ?? [],
  };
}

function callOn(
  at: Position,
  table: TableName,
  procedure: string,
  named: Record<string, Expr | undefined>,
): CallProcedure {
  return action(() => {
    const values = Object.entries({ table: stringAt(table.at, quoteParts(table.parts)), ...named });
    const args = values.flatMap(([name, value]) => (value ? { at: value.at, name, value } : []));
    return { kind: 'call', at, name: ['system', procedure], args };
  });
}

function snapshotId(): Expr {
  return { kind: 'literal', at: here(), type: LONG, value: longLiteral() };
}

function quoted(): Expr {
  return stringAt(here(), singleString());
}

export function rollbackTable(at: Position): CallProcedure {
  const table = tableName();
  expect('TO');
  return choice([
    on('SNAPSHOT', () => callOn(at, table, 'rollback_to_snapshot', { snapshot_id: snapshotId() })),
    on('TIMESTAMP', () => callOn(at, table, 'rollback_to_timestamp', { timestamp: expression() })),
  ]);
}

/** What follows `EXECUTE EXPIRE_SNAPSHOTS`. In its parentheses, Hive takes a time or a string of snapshot ids. */
function expiry(at: Position): Record<string, Expr | undefined> {
  const apply = (name: string, args: Expr[]): Expr => ({ kind: 'call', at, name: [name], args });
  const array = (type: string, items: Expr[]): Expr =>
    apply(
      'array',
      items.map((item) => apply(type, [item])),
    );
  const time = (): Expr => choice([otherwise(() => parens(expression)), otherwise(quoted)], 'a time');
  const between = (): Record<string, Expr> => {
    const from = time();
    expect('AND');
    return { created_between: array('timestamp', [from, time()]) };
  };
  const timeOrIds = (): Record<string, Expr> => {
    const value = parens(expression);
    return action((): Record<string, Expr> => {
      const text =
        value.kind === 'literal' && ['string', 'long'].includes(value.type.kind)
          ? String(value.value as string | bigint)
          : '';
      if (!/^\s*\d+\s*(,\s*\d+\s*)*$/.test(text)) return { older_than: value };
      return {
        snapshot_ids: array(
          'bigint',
          text.split(',').map((id) => stringAt(value.at, id.trim())),
        ),
      };
    });
  };
  const retainLast = on<Record<string, Expr>>('RETAIN LAST', () => ({ retain_last: expression() }));
  return optionalChoice([on('BETWEEN', between), retainLast, otherwise(timeOrIds)]) ?? {};
}

/** What follows `OPTIMIZE TABLE`, in Impala's spelling or Hive's. */
export function optimizeTable(at: Position): CallProcedure {
  const table = tableName();
  const megabytes = (): Expr => {
    expect('FILE_SIZE_THRESHOLD_MB =');
    return { kind: 'literal', at: here(), type: INT, value: intLiteral() };
  };
  accept('REWRITE DATA');
  return callOn(at, table, 'optimize_table', { file_size_threshold_mb: optional(() => parens(megabytes)) });
}

/** What follows Hive's `ALTER TABLE t COMPACT`. */
export function compact(at: Position, table: TableName): CallProcedure {
  const [kindAt, kind] = [here(), singleString()];
  accept('AND WAIT');
  action(() => /^(major|minor)$/i.test(kind) || refuse('ANALYSIS', "A compaction is 'major' or 'minor'.", kindAt));
  return action(() => callOn(at, table, kind.toLowerCase() === 'major' ? 'optimize_table' : 'rewrite_data_files', {}));
}

/** What follows Hive's `ALTER TABLE t EXECUTE`. */
export function execute(at: Position, table: TableName): CallProcedure {
  const run = (procedure: string, named: Record<string, Expr | undefined>): CallProcedure =>
    callOn(at, table, procedure, named);
  const byIdOr = (procedure: string, other: () => CallProcedure): CallProcedure => {
    const byId = when(
      () => peek().tokenType === Numeral,
      () => run(procedure, { snapshot_id: snapshotId() }),
    );
    return parens(() => choice([byId, otherwise(other)], "a snapshot's id"));
  };
  return choice(
    [
      on('FAST - FORWARD', () => {
        const [first, second] = [quoted(), optional(quoted)];
        return run(
          'fast_forward',
          second ? { branch: first, to: second } : { branch: stringAt(at, 'main'), to: first },
        );
      }),
      on('CHERRY - PICK', () => run('cherrypick_snapshot', { snapshot_id: snapshotId() })),
      on('ROLLBACK', () =>
        byIdOr('rollback_to_snapshot', () => run('rollback_to_timestamp', { timestamp: expression() })),
      ),
      on('SET_CURRENT_SNAPSHOT', () =>
        byIdOr('set_current_snapshot', () => run('set_current_snapshot', { ref: quoted() })),
      ),
      on('EXPIRE_SNAPSHOTS', () => run('expire_snapshots', expiry(at))),
      on('REMOVE_ORPHAN_FILES', () => run('remove_orphan_files', { older_than: parens(expression) })),
      on('DELETE ORPHAN - FILES OLDER THAN', () => run('remove_orphan_files', { older_than: parens(expression) })),
      on('DELETE ORPHAN - FILES', () => run('remove_orphan_files', {})),
    ],
    'FAST-FORWARD, CHERRY-PICK, ROLLBACK, SET_CURRENT_SNAPSHOT, EXPIRE_SNAPSHOTS or DELETE ORPHAN-FILES',
  );
}
