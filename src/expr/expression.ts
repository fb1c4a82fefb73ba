import type { PrimitiveType } from '../spec/types';
import type { Primitive } from '../spec/values';

/** A primitive column, at the top level or inside structs. */
export interface Reference {
  readonly fieldId: number;
  /** The dotted name, for explanations. */
  readonly name: string;
  readonly type: PrimitiveType;
}

export type UnaryOp = 'is-null' | 'not-null' | 'is-nan' | 'not-nan';
export type LiteralOp = 'lt' | 'lt-eq' | 'gt' | 'gt-eq' | 'eq' | 'not-eq' | 'starts-with' | 'not-starts-with';
export type SetOp = 'in' | 'not-in';

/**
 * A test of one column against values of the column's type, with Spark SQL's meaning: a null passes
 * `is-null` and `not-nan` and nothing else, NaN equals itself and exceeds every number, and -0 equals 0.
 */
export type Predicate =
  | { readonly op: UnaryOp; readonly term: Reference }
  | { readonly op: LiteralOp; readonly term: Reference; readonly value: Primitive }
  | { readonly op: SetOp; readonly term: Reference; readonly values: readonly Primitive[] };

/** A row filter. It has no `NOT`: negation is pushed into the predicates, so that it projects soundly. */
export type Expression =
  | Predicate
  | { readonly op: 'true' | 'false' }
  | { readonly op: 'and' | 'or'; readonly operands: readonly Expression[] };

export const TRUE: Expression = { op: 'true' };
export const FALSE: Expression = { op: 'false' };

export function and(operands: readonly Expression[]): Expression {
  return combine('and', operands, TRUE, FALSE);
}

export function or(operands: readonly Expression[]): Expression {
  return combine('or', operands, FALSE, TRUE);
}

function combine(op: 'and' | 'or', all: readonly Expression[], neutral: Expression, decisive: Expression): Expression {
  const operands = all
    .flatMap((each) => (each.op === op && 'operands' in each ? each.operands : [each]))
    .filter((each) => each.op !== neutral.op);
  if (operands.some((each) => each.op === decisive.op)) return decisive;
  return operands.length > 1 ? { op, operands } : (operands[0] ?? neutral);
}
