// Brings operands to the types that their operators need.
import { unitsPerDay } from '../../exec/cast/temporal';
import { commonType, comparisonType, isDatetime } from '../../exec/coercion';
import { isOrderable } from '../../exec/compare';
import { argumentOf, cast, compare, constantOf, literal } from '../../exec/plan/build';
import type { CompareOp, Scalar } from '../../exec/plan/scalar';
import { BOOLEAN, isIntegral, typeName, type DataType } from '../../exec/types';
import { isNanos } from '../../spec/types';
import { analysisError } from './errors';

export function asCondition(scalar: Scalar, what: string): Scalar {
  if (scalar.type.kind === 'boolean' || scalar.type.kind === 'unknown') return cast(scalar, BOOLEAN);
  throw analysisError(`${what} needs a boolean, not ${typeName(scalar.type)}.`, 'Compare the value with something.');
}

/** For `AND`, `OR`, `NOT` and `IF`, which also take a string that spells a boolean. */
export function asOperand(scalar: Scalar, what: string): Scalar {
  return scalar.type.kind === 'string' ? cast(scalar, BOOLEAN) : asCondition(scalar, what);
}

export function checkOrderable(type: DataType, what: string): void {
  if (!isOrderable(type)) throw analysisError(`${what} cannot compare values of type ${typeName(type)}.`);
}

export function commonTypeOf(types: readonly DataType[], what: string, promoteStrings = true): DataType {
  const type = commonType(
    types.map((each) => ({ type: each })),
    promoteStrings,
  );
  if (type) return type;
  throw analysisError(`${what} mixes ${[...new Set(types.map(typeName))].join(' and ')}.`, 'Cast them to one type.');
}

export function unify(scalars: readonly Scalar[], what: string): Scalar[] {
  const type = commonTypeOf(
    scalars.map((each) => each.type),
    what,
  );
  return scalars.map((each) => cast(each, type));
}

/** A constant such as the year 9999 is beyond what nanoseconds can store, yet it compares with them exactly. */
function comparand(scalar: Scalar, type: DataType): Scalar {
  if (!isNanos(type) || !isDatetime(scalar.type) || scalar.kind !== 'literal' || scalar.value === null)
    return cast(scalar, type);
  return literal(BigInt(scalar.value as number | bigint) * (unitsPerDay(type) / unitsPerDay(scalar.type)), type);
}

export function comparable(left: Scalar, right: Scalar): [Scalar, Scalar] {
  const type = comparisonType(argumentOf(left), argumentOf(right));
  if (!type)
    throw analysisError(
      `Cannot compare ${typeName(left.type)} with ${typeName(right.type)}.`,
      'Cast one side to the type of the other.',
    );
  checkOrderable(type, 'A comparison');
  return [comparand(left, type), comparand(right, type)];
}

export function compared(op: CompareOp, left: Scalar, right: Scalar): Scalar {
  return compare(op, ...comparable(left, right));
}

export function constantInteger(scalar: Scalar, what: string, least = -Infinity): number {
  const value = constantOf(scalar);
  if (!isIntegral(scalar.type) || value === undefined || value === null)
    throw analysisError(`${what} must be a constant integer.`);
  if (Number(value) < least) throw analysisError(`${what} must be at least ${least}, not ${value}.`);
  return Number(value);
}
