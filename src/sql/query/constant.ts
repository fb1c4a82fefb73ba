import type { DataType } from '../../exec/types';
import type { Value } from '../../spec/values';
import { constantIn } from '../analyse/constant';
import type { Expr } from '../ast/expression';
import type { StatementContext } from '../context';
import { Planner } from './planner';

/** The value of an expression that reads no row, such as a procedure's argument, cast to `type` if that is given. */
export function evaluateConstant(
  expr: Expr,
  context: StatementContext,
  type?: DataType,
): { type: DataType; value: Value } {
  return constantIn(new Planner(context).env, expr, type);
}
