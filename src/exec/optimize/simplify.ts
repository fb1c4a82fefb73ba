// Rewrites expressions into the forms that pushdown and joins recognise.
import type { Value } from '../../spec/values';
import { castKernel } from '../cast/cast';
import { comparator } from '../compare';
import { asDecimalType } from '../decimal';
import { bitsOf } from '../integers';
import { and, compare, fold, inSet, literal, or } from '../plan/build';
import {
  conjunctsOf,
  fingerprint,
  isVolatile,
  rewriteUp,
  type CompareOp,
  type Scalar,
  type ScalarOf,
} from '../plan/scalar';
import { isIntegral, type DataType } from '../types';

const MIRRORED: Record<CompareOp, CompareOp> = { '=': '=', '<=>': '<=>', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
/** Whether a cast keeps different values different, and in their order. */
function isLossless(from: DataType, to: DataType): boolean {
  const isMicros = (type: DataType): boolean => type.kind === 'timestamp' || type.kind === 'timestamptz';
  if (isMicros(to)) return isMicros(from) || from.kind === 'date';
  if (to.kind === 'double') return from.kind === 'float' || (isIntegral(from) && from.kind !== 'long');
  if (isIntegral(from) && isIntegral(to)) return bitsOf(from) < bitsOf(to);
  const source = asDecimalType(from);
  return (
    !!source &&
    to.kind === 'decimal' &&
    to.scale >= source.scale &&
    to.precision - to.scale >= source.precision - source.scale
  );
}

function underLosslessCast(scalar: Scalar): Scalar | undefined {
  return scalar.kind === 'cast' && isLossless(scalar.args[0].type, scalar.type) ? scalar.args[0] : undefined;
}

/** The nearest value of the narrow type, and on which side of the wide value it lies. */
function narrow(value: Value, wide: DataType, type: DataType): { value: Value; order: number } | undefined {
  const near = value === null ? null : castKernel(wide, type, true)(value);
  const back = near === null ? null : castKernel(type, wide, true)(near);
  return back === null ? undefined : { value: near, order: comparator(wide)(back, value) };
}

/** Turns `CAST(x AS wider) < 2.5` into `x <= 2`, which statistics can judge. */
function simplifyComparison(scalar: ScalarOf<'compare'>): Scalar {
  const [left, right] = scalar.args;
  if (left.kind === 'literal' && right.kind !== 'literal') {
    return simplifyComparison({ ...scalar, op: MIRRORED[scalar.op], args: [right, left] });
  }
  const operand = underLosslessCast(left);
  const near = operand && right.kind === 'literal' && narrow(right.value, left.type, operand.type);
  if (!near) return fold(scalar);
  let { op } = scalar;
  if (near.order !== 0) {
    if (op === '=' || op === '<=>') return scalar;
    op = op[0] === '<' ? (near.order < 0 ? '<=' : '<') : near.order < 0 ? '>' : '>=';
  }
  return simplifyNode(compare(op, operand, literal(near.value, operand.type)));
}

function simplifySet(scalar: ScalarOf<'in-set'>): Scalar {
  const operand = underLosslessCast(scalar.args[0]);
  if (!operand) return fold(scalar);
  const values = scalar.values.flatMap((value) => {
    if (value === null) return [null];
    const near = narrow(value, scalar.args[0].type, operand.type);
    return near?.order === 0 ? [near.value] : [];
  });
  return values.length === 0 ? scalar : inSet(operand, values);
}

/** `x = 1 OR x = 2` is `x IN (1, 2)`, which takes one step however long it is. */
function gatherSets(branches: readonly Scalar[]): Scalar[] {
  const sets = new Map<string | number, { first: Scalar; values: Value[] }>();
  branches.forEach((branch, i) => {
    const constant = branch.kind === 'compare' && branch.op === '=' ? branch.args[1] : undefined;
    const values = branch.kind === 'in-set' ? branch.values : constant?.kind === 'literal' ? [constant.value] : [];
    const key = values.length > 0 && !isVolatile(branch) ? fingerprint(branch.args[0]) : i;
    if (!sets.has(key)) sets.set(key, { first: branch, values: [] });
    for (const value of values) sets.get(key)!.values.push(value);
  });
  return [...sets].map(([key, { first, values }]) =>
    typeof key === 'string' && values.length > 1 ? inSet(first.args[0], values) : first,
  );
}

/** `(a AND b) OR (a AND c)` is `a AND (b OR c)`, and `a` may be a join's key. */
function factor(branches: readonly Scalar[]): Scalar {
  if (!branches.some((branch) => branch.kind === 'and')) return or(branches);
  const keys = branches.map((branch) => new Set(conjunctsOf(branch).map(fingerprint)));
  const common = conjunctsOf(branches[0]).filter(
    (each) => !isVolatile(each) && keys.every((set) => set.has(fingerprint(each))),
  );
  if (common.length === 0) return or(branches);
  const shared = new Set(common.map(fingerprint));
  const isCommon = (each: Scalar): boolean => shared.has(fingerprint(each));
  return and([
    ...common,
    or(gatherSets(branches.map((branch) => and(conjunctsOf(branch).filter((each) => !isCommon(each)))))),
  ]);
}

function simplifyNode(scalar: Scalar): Scalar {
  switch (scalar.kind) {
    case 'compare':
      return simplifyComparison(scalar);
    case 'in-set':
      return simplifySet(scalar);
    case 'and':
      return and(scalar.args);
    case 'or':
      return factor(gatherSets(scalar.args));
    case 'field':
      return scalar.args[0].kind === 'struct' ? scalar.args[0].args[scalar.index] : fold(scalar);
    default:
      return fold(scalar);
  }
}

export function simplify(scalar: Scalar): Scalar {
  return rewriteUp(scalar, simplifyNode);
}
