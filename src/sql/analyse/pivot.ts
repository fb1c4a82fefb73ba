// PIVOT and UNPIVOT.
import {
  aggregate,
  and,
  caseOf,
  cast,
  compare,
  constantOf,
  filter,
  isNull,
  literal,
  not,
  or,
} from '../../exec/plan/build';
import { itemOf, passThrough, project, type Plan } from '../../exec/plan/plan';
import { attribute, column, type Scalar } from '../../exec/plan/scalar';
import { columnsOf, readsOnly } from '../../exec/plan/walk';
import { isNumeric, LONG, STRING } from '../../exec/types';
import type { Expr } from '../ast/expression';
import type { Pivot, Unpivot } from '../ast/query';
import { Aggregates } from './aggregates';
import { columnName } from './column-name';
import type { Environment, Place } from './context';
import { analysisError, at } from './errors';
import { analyseExpr, explicitCast } from './expression';
import { analyseRelation } from './relation';
import { unqualified, visible, type Bound, type ScopeColumn } from './scope';
import { commonTypeOf } from './typing';

function unread(columns: readonly ScopeColumn[], scalars: readonly Scalar[]): ScopeColumn[] {
  const read = columnsOf(scalars);
  return visible(columns).filter((each) => !read.has(each.attribute.id));
}

function label(expr: Expr, env: Environment): string {
  return expr.kind === 'alias' ? expr.names[0] : columnName(expr, env);
}

/** The condition for one value of the pivot's list, and the name that it gives. */
function pivotValue(expr: Expr, keys: readonly Scalar[], place: Place): { condition: Scalar; name: string } {
  const value = expr.kind === 'alias' ? expr.operand : expr;
  const parts = (keys.length > 1 && value.kind === 'row' ? value.items : [value]).map((part) =>
    analyseExpr(part, place),
  );
  if (parts.length !== keys.length || parts.some((part) => part.kind !== 'literal')) {
    throw analysisError(
      `Each value of this PIVOT must be ${keys.length === 1 ? 'a constant' : `${keys.length} constants`}.`,
    );
  }
  const texts = parts.map((part) => String(constantOf(cast(part, STRING))));
  return {
    condition: and(keys.map((key, i) => compare('<=>', key, explicitCast(parts[i], key.type)))),
    name: expr.kind === 'alias' ? expr.names[0] : keys.length === 1 ? texts[0] : `{${texts.join(', ')}}`,
  };
}

export function analysePivot(pivot: Pivot, env: Environment): Bound {
  const input = analyseRelation(pivot.input, env);
  const aggregates = new Aggregates();
  const place: Place = { env, clause: 'PIVOT', columns: input.columns };
  const keys = pivot.columns.map((expr) => analyseExpr(expr, place));
  const cells = pivot.values.flatMap((value) => {
    const { condition, name } = at(value, () => pivotValue(value, keys, place));
    aggregates.restriction = condition;
    const results = pivot.aggregates.map((expr) => analyseExpr(expr, { ...place, aggregates }));
    // Spark gives null for a cell without rows, even for `count`, when all the results are numbers.
    const isEmpty = compare('=', aggregates.add(aggregate('count', [])), literal(0n, LONG));
    const blanks = results.every(({ type }) => isNumeric(type) || type.kind === 'boolean');
    return results.map((result, i) => ({
      name: results.length === 1 ? name : `${name}_${label(pivot.aggregates[i], env)}`,
      ...itemOf(blanks ? caseOf([[isEmpty, literal(null, result.type)]], result) : result),
    }));
  });
  const { calls } = aggregates;
  const results = new Set(calls.map((call) => call.attribute.id));
  if (!cells.every((cell) => readsOnly(cell.expr, results)))
    throw analysisError('PIVOT needs aggregates before its FOR.');
  const kept = unread(input.columns, [...keys, ...calls.flatMap((call) => call.args)]);
  const groups = passThrough(kept.map((each) => each.attribute));
  const grouped: Plan = { kind: 'aggregate', input: input.plan, keys: groups, aggregates: calls };
  return {
    plan: project(grouped, [...groups, ...cells]),
    columns: [...kept, ...cells.map((cell) => unqualified(cell.name, cell.attribute))],
  };
}

export function analyseUnpivot(unpivot: Unpivot, env: Environment): Bound {
  const input = analyseRelation(unpivot.input, env);
  const place: Place = { env, clause: 'UNPIVOT', columns: input.columns };
  const sets = unpivot.sets.map((set) => set.columns.map((expr) => analyseExpr(expr, place)));
  const width = unpivot.valueColumns.length;
  if (sets.some((set) => set.length !== width))
    throw analysisError(`Each item of this UNPIVOT must have ${width} columns.`);
  const kept = unread(input.columns, sets.flat());
  const values = unpivot.valueColumns.map((name, i) =>
    unqualified(
      name,
      attribute(
        commonTypeOf(
          sets.map((set) => set[i].type),
          'UNPIVOT',
          false,
        ),
      ),
    ),
  );
  const columns = [...kept, unqualified(unpivot.nameColumn, attribute(STRING)), ...values];
  const projections = unpivot.sets.map((set, i) => [
    ...kept.map((each) => column(each.attribute)),
    literal(set.alias ?? set.columns.map((expr) => label(expr, env)).join('_'), STRING),
    ...sets[i].map((value, j) => cast(value, values[j].attribute.type)),
  ]);
  const plan: Plan = { kind: 'expand', input: input.plan, projections, output: columns.map((each) => each.attribute) };
  const hasValue = or(values.map((each) => not(isNull(column(each.attribute)))));
  return { plan: unpivot.includeNulls ? plan : filter(plan, [hasValue]), columns };
}
