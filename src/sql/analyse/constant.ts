import { canImplicitCast } from '../../exec/coercion';
import { cast, constantOf } from '../../exec/plan/build';
import { typeName, type DataType } from '../../exec/types';
import type { Value } from '../../spec/values';
import type { Expr } from '../ast/expression';
import type { Environment } from './context';
import { analysisError, at } from './errors';
import { analyseExpr } from './expression';

/** The value of an expression that reads no row, cast to `type` if that is given. */
export function constantIn(env: Environment, expr: Expr, type?: DataType): { type: DataType; value: Value } {
  return at(expr, () => {
    const given = analyseExpr(expr, { env, clause: 'a constant', columns: [] });
    if (type && !canImplicitCast(given.type, type))
      throw analysisError(`This must be of type ${typeName(type)}, not ${typeName(given.type)}.`);
    const scalar = type ? cast(given, type) : given;
    const value = constantOf(scalar);
    if (value === undefined) throw analysisError('This must be a constant.');
    return { type: scalar.type, value };
  });
}
