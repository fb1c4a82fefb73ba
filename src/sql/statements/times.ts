import { TIMESTAMP } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import { floorDiv } from '../../spec/text';
import type { Expr } from '../ast/expression';
import type { StatementContext } from '../context';
import { evaluateConstant } from '../query/constant';

/** A point in a table's history, which is kept in milliseconds. */
export function timestampMsOf(expr: Expr, context: StatementContext): number {
  const { value } = evaluateConstant(expr, context, TIMESTAMP);
  if (value === null) throw new BergyError('ANALYSIS', 'This time is null.', { position: expr.at });
  return Number(floorDiv(value as bigint, 1000n));
}
