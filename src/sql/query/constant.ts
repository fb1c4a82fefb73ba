import { canImplicitCast } from '../../exec/coercion';
import { cast, constantOf } from '../../exec/plan/build';
import { typeName, type DataType } from '../../exec/types';
import type { Value } from '../../spec/values';
import { analysisError, at } from '../analyse/errors';
import { analyseExpr } from '../analyse/expression';
import type { Expr } from '../ast/expression';
import type { StatementContext } from '../context';
import { Planner } from './planner';

/** The value of an expression that reads no row, such as a procedure's argument, cast to `type` if that is given. */
export function evaluateConstant(
  expr: Expr,
  context: StatementContext,
  type?: DataType,
): { type: DataType; value: Value } {
  return at(expr, () => {
    const given = analyseExpr(expr, { env: new Planner(context).env, clause: 'a constant', columns: [] });
    if (type && !canImplicitCast(given.type, type))
      throw analysisError(`This must be of type ${typeName(type)}, not ${typeName(given.type)}.`);
    const scalar = type ? cast(given, type) : given;
    const value = constantOf(scalar);
    if (value === undefined) throw analysisError('This must be a constant.');
    return { type: scalar.type, value };
  });
}
