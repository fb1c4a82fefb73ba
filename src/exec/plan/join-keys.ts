import { conjunctsOf, isVolatile, type Scalar } from './scalar';
import { columnsOf, readsOnly } from './walk';

export interface JoinKey {
  readonly left: Scalar;
  readonly right: Scalar;
  readonly nullSafe: boolean;
}

/** Parts a join's condition into equalities between its two sides, which can be hashed, and the rest. */
export function splitJoinCondition(
  condition: Scalar,
  leftIds: ReadonlySet<number>,
  rightIds: ReadonlySet<number>,
): { keys: JoinKey[]; others: Scalar[] } {
  const from = (scalar: Scalar, ids: ReadonlySet<number>): boolean =>
    columnsOf([scalar]).size > 0 && readsOnly(scalar, ids);
  const keys: JoinKey[] = [];
  const others: Scalar[] = [];
  for (const conjunct of conjunctsOf(condition)) {
    const isEquality =
      conjunct.kind === 'compare' && (conjunct.op === '=' || conjunct.op === '<=>') && !isVolatile(conjunct);
    const sides = isEquality ? [conjunct.args, conjunct.args.toReversed()] : [];
    const found = sides.find(([left, right]) => from(left, leftIds) && from(right, rightIds));
    if (isEquality && found) keys.push({ left: found[0], right: found[1], nullSafe: conjunct.op === '<=>' });
    else others.push(conjunct);
  }
  return { keys, others };
}
