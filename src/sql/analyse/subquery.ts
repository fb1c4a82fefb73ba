import { itemOf, outputOf, project } from '../../exec/plan/plan';
import { column, nextId, type Scalar } from '../../exec/plan/scalar';
import { BOOLEAN } from '../../exec/types';
import { inside, type Place } from './context';
import { analysisError } from './errors';
import { analyseExpr, type ExprOf } from './expression';
import { analyseQuery } from './query';
import { exactly } from './scope';
import { comparable } from './typing';

export function analyseSubquery(expr: ExprOf<'subquery' | 'exists' | 'in-query'>, place: Place): Scalar {
  const plan = exactly(analyseQuery(expr.query, inside(place.env, place.columns)));
  const output = outputOf(plan);
  const common = { kind: 'subquery', nonce: nextId(), plan, args: [] } as const;
  if (expr.kind === 'exists') return { ...common, mode: 'exists', type: BOOLEAN };
  if (expr.kind !== 'in-query') {
    if (output.length !== 1)
      throw analysisError(`A subquery used as a value must give one column, not ${output.length}.`);
    return { ...common, mode: 'scalar', type: output[0].type };
  }
  const operands = expr.operand.kind === 'row' ? expr.operand.items : [expr.operand];
  if (operands.length !== output.length) {
    throw analysisError(
      `IN has ${operands.length} values on its left, but its subquery gives ${output.length} columns.`,
    );
  }
  const pairs = operands.map((operand, i) => comparable(analyseExpr(operand, place), column(output[i])));
  const typed = project(
    plan,
    pairs.map(([, right]) => itemOf(right)),
  );
  return { ...common, mode: 'in', type: BOOLEAN, plan: typed, args: pairs.map(([left]) => left) };
}
