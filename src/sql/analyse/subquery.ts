import { coalesce, FALSE, TRUE } from '../../exec/plan/build';
import { itemOf, outputOf, project } from '../../exec/plan/plan';
import { column, mapArgs, nextId, type Scalar } from '../../exec/plan/scalar';
import { freeColumns } from '../../exec/plan/walk';
import { BOOLEAN } from '../../exec/types';
import { functionName } from './call';
import { inside, type Place } from './context';
import { analysisError } from './errors';
import { analyseExpr, type ExprOf } from './expression';
import { analyseQuery } from './query';
import { exactly } from './scope';
import { comparable } from './typing';

/** In a select list, Spark gives false where `IN (query)` or `NOT IN (query)` is unknown. */
export function withTwoValuedIn(scalar: Scalar, negated = false): Scalar {
  const passes = scalar.kind === 'not' ? !negated : (scalar.kind === 'and' || scalar.kind === 'or') && negated;
  const inner = mapArgs(scalar, (arg) => withTwoValuedIn(arg, passes));
  return inner.kind === 'subquery' && inner.mode === 'in' ? coalesce([inner, negated ? TRUE : FALSE]) : inner;
}

export function analyseSubquery(expr: ExprOf<'subquery' | 'exists' | 'in-query'>, place: Place): Scalar {
  const plan = exactly(analyseQuery(expr.query, { ...inside(place.env, place.columns), enclosing: place }));
  const outer = [...freeColumns(plan).keys()].flatMap(
    (id) => place.columns.find((each) => each.attribute.id === id)?.name ?? [],
  );
  place.env.spellings.set(expr, outer.join(', '));
  const output = outputOf(plan);
  const common = { kind: 'subquery', nonce: nextId(), plan, args: [] } as const;
  if (expr.kind === 'exists') return { ...common, mode: 'exists', type: BOOLEAN };
  if (expr.kind !== 'in-query') {
    if (output.length !== 1)
      throw analysisError(`A subquery used as a value must give one column, not ${output.length}.`);
    return { ...common, mode: 'scalar', type: output[0].type };
  }
  const { operand: left } = expr;
  const operands =
    left.kind === 'row' ? left.items : left.kind === 'call' && functionName(left) === 'struct' ? left.args : [left];
  if (operands.length !== output.length) {
    throw analysisError(
      `IN has ${operands.length} values on its left, but its subquery gives ${output.length} columns.`,
    );
  }
  if (place.variables && (operands.length > 1 || freeColumns(plan).size > 0))
    throw analysisError('A lambda cannot hold this subquery.', 'Gather its values into an array outside the lambda.');
  const pairs = operands.map((operand, i) => comparable(analyseExpr(operand, place), column(output[i])));
  const typed = project(
    plan,
    pairs.map(([, right]) => itemOf(right)),
  );
  return { ...common, mode: 'in', type: BOOLEAN, plan: typed, args: pairs.map(([left]) => left) };
}
