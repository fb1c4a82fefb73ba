// The `FROM` clause.
import type { Position } from '../../spec/errors';
import type { Expr } from '../ast/expression';
import type { Join, JoinKind, LateralView, Relation, TableName } from '../ast/query';
import { callOf } from './calls';
import { expression, valueExpression } from './expressions';
import {
  accept,
  action,
  after,
  choice,
  expect,
  fold,
  here,
  list,
  meanings,
  on,
  optional,
  optionalChoice,
  otherwise,
  parens,
  refuse,
  rule,
  sees,
  unsupported,
  when,
} from './grammar';
import { canBeName, standsAlone, startsSubquery, startsTableAlias } from './lookahead';
import { dottedName, identifier, identifierList } from './names';
import { intLiteral, numberText } from './numbers';
import { pivot, unpivot } from './pivots';
import { query } from './queries';
import { stringLiteral } from './strings';

export function tableAlias(): string | undefined {
  return optional(() => {
    accept('AS');
    return identifier();
  }, startsTableAlias);
}

export function aliased(input: Relation): Relation {
  const alias = tableAlias();
  const columns = optional(identifierList, () => alias !== undefined);
  return alias === undefined ? input : { kind: 'aliased', at: input.at, input, alias, columns };
}

/** As in Spark, `struct(…)` is a row here, not a value. */
function valuesRow(): readonly Expr[] {
  const row = expression();
  if (row.kind === 'row') return row.items;
  return row.kind === 'call' && row.name.join() === 'struct' ? row.args : [row];
}

export const inlineTable = rule('inlineTable', (): Relation => {
  const at = here();
  expect('VALUES');
  return aliased({ kind: 'values', at, rows: list(valuesRow) });
});

function versionAsOf(): TableName['asOf'] {
  const version = choice(
    [otherwise(numberText), otherwise(stringLiteral)],
    "a snapshot's id, or a ref's name in quotes",
  );
  return { kind: 'version', version };
}

function timestampAsOf(): TableName['asOf'] {
  return { kind: 'timestamp', expr: valueExpression() };
}

function asOf(): TableName['asOf'] {
  accept('FOR');
  return choice([
    on('VERSION AS OF', versionAsOf),
    on('SYSTEM_VERSION AS OF', versionAsOf),
    on('TIMESTAMP AS OF', timestampAsOf),
    on('SYSTEM_TIME AS OF', timestampAsOf),
  ]);
}

function fraction(value: number, at: Position): { fraction: number } {
  return value >= 0 && value <= 1
    ? { fraction: value }
    : refuse('ANALYSIS', 'A sample takes from 0 to 100 percent of the rows.', at);
}

function sampleSize(): { rows: Expr } | { fraction: number } {
  const at = here();
  const buckets = (): { fraction: number } => {
    const taken = intLiteral();
    expect('OUT OF');
    const all = intLiteral();
    return action(() => fraction(taken / all, at));
  };
  const percent = (): { fraction: number } => {
    const text = numberText();
    expect('PERCENT');
    return action(() => fraction(parseFloat(text) / 100, at));
  };
  const rows = (): { rows: Expr } => {
    const count = expression();
    expect('ROWS');
    return { rows: count };
  };
  return choice<{ rows: Expr } | { fraction: number }>(
    [on('BUCKET', buckets), when(() => sees('PERCENT', sees('-') ? 3 : 2), percent), otherwise(rows)],
    'a size such as 10 PERCENT or 5 ROWS',
  );
}

function sampled(input: Relation): Relation {
  const sample = (): Relation => ({
    kind: 'sample',
    at: input.at,
    input,
    size: parens(sampleSize),
    seed: after('REPEATABLE', () => parens(intLiteral)),
  });
  return after('TABLESAMPLE', sample) ?? input;
}

function tableOrFunction(): Relation {
  const [at, parts] = [here(), dottedName()];
  const call = optional(() => callOf(at, parts));
  const version = optional(asOf, () => !call && (sees('FOR') || sees('AS', 2)));
  after('WITH (', () => unsupported('options on a table', at));
  return call ?? { kind: 'table', at, parts, asOf: version };
}

export const relationPrimary = rule('relationPrimary', (): Relation =>
  choice<Relation>(
    [
      when(() => !standsAlone(), inlineTable),
      otherwise(() => {
        const input = choice<Relation>(
          [
            when(startsSubquery, () => parens(query)),
            otherwise(() => parens(fromClause)),
            when(canBeName, tableOrFunction),
          ],
          'a table',
        );
        return aliased(sampled(input));
      }),
    ],
    'a table',
  ),
);

const JOIN_KINDS = meanings<JoinKind>({
  'INNER JOIN': 'inner',
  'CROSS JOIN': 'inner',
  'LEFT JOIN': 'left',
  'LEFT OUTER JOIN': 'left',
  'LEFT SEMI JOIN': 'semi',
  'LEFT ANTI JOIN': 'anti',
  'SEMI JOIN': 'semi',
  'ANTI JOIN': 'anti',
  'RIGHT JOIN': 'right',
  'RIGHT OUTER JOIN': 'right',
  'FULL JOIN': 'full',
  'FULL OUTER JOIN': 'full',
  JOIN: 'inner',
});

function joined(at: Position, type: JoinKind, left: Relation): Join {
  return { kind: 'join', at, type, left, lateral: accept('LATERAL'), right: relationPrimary() };
}

export function join(left: Relation): Join {
  const at = here();
  const natural = accept('NATURAL', () => !sees('CROSS', 2));
  const result = joined(at, choice(JOIN_KINDS, 'JOIN'), left);
  const criteria = optionalChoice<Pick<Join, 'on' | 'using'>>([
    on(
      'ON',
      () => ({ on: expression() }),
      () => !natural,
    ),
    on(
      'USING',
      () => ({ using: identifierList() }),
      () => !natural,
    ),
  ]);
  return natural ? { ...result, using: 'natural' } : { ...result, ...criteria };
}

/** What follows `LATERAL VIEW`. */
export function lateralView(input: Relation | undefined): LateralView {
  const outer = accept('OUTER');
  const at = here();
  const call = callOf(at, dottedName());
  const alias = optional(identifier, () => !sees('AS') && startsTableAlias());
  const columns = optional(() => {
    accept('AS');
    return list(identifier);
  }, startsTableAlias);
  return { kind: 'lateral-view', at, input, call, outer, alias, columns: columns ?? [] };
}

/** Spark gives a comma and `JOIN` the same precedence, so the clause is one chain from the left. */
export const fromClause = rule('fromClause', (): Relation => {
  accept('LATERAL', () => !standsAlone());
  return fold(relationPrimary(), (left) =>
    optionalChoice<Relation>([
      on(',', (at) => joined(at, 'inner', left)),
      otherwise(() => join(left)),
      on('LATERAL VIEW', () => lateralView(left)),
      on('PIVOT', (at) => aliased(pivot(at, left))),
      on('UNPIVOT', (at) => aliased(unpivot(at, left))),
    ]),
  );
});
