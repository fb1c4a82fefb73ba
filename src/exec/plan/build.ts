// Constructors of typed expressions. Each folds what is constant.
import murmur from 'murmurhash3js-revisited';
import { encodeUtf8 } from '../../formats/bytes/utf8';
import { checkpoint } from '../../runtime/interrupt';
import { BergyError, hasCode } from '../../spec/errors';
import type { Value } from '../../spec/values';
import { castKernel } from '../cast/cast';
import { evaluateClosed } from '../eval/evaluate';
import type { Argument } from '../functions/define';
import { findFunction } from '../functions/registry';
import { BOOLEAN, sameType, type DataType } from '../types';
import { isCheap } from './fold-cost';
import type { Aggregate, Plan } from './plan';
import {
  attribute,
  fingerprint,
  isVolatile,
  nextId,
  some,
  type CompareOp,
  type RecordedArgument,
  type Scalar,
  type Signature,
} from './scalar';
import { aggregateOverload, scalarOverload } from './signature';

export function literal(value: Value, type: DataType): Scalar {
  return { kind: 'literal', value, type, args: [] };
}

const MOST_COPIED_NODES = 64;

export const TRUE = literal(true, BOOLEAN);
export const FALSE = literal(false, BOOLEAN);

function isClosed(scalar: Scalar, bound: readonly string[]): boolean {
  if (scalar.kind === 'variable') return bound.includes(scalar.name);
  if (scalar.kind === 'column' || scalar.kind === 'subquery') return false;
  if (scalar.kind === 'call' && scalar.nonce !== undefined) return false;
  const inner = scalar.kind === 'lambda' ? [...bound, ...scalar.parameters] : bound;
  return scalar.args.every((arg) => isClosed(arg, inner));
}

/** Whether it is closed, and sure to be computed at once. */
function isFoldable(scalar: Scalar): boolean {
  const { kind, args } = scalar;
  if (kind === 'literal') return true;
  if (kind === 'variable' || kind === 'column' || kind === 'subquery' || kind === 'lambda') return false;
  if (!args.every(isFoldable)) return false;
  return kind !== 'call' || (scalar.nonce === undefined && isCheap(scalar, args));
}

/** An expression that fails is left as it is: a `CASE` may never reach it. */
export function fold(scalar: Scalar): Scalar {
  if (scalar.kind === 'literal' || !isFoldable(scalar)) return scalar;
  try {
    return literal(evaluateClosed(scalar), scalar.type);
  } catch (error) {
    if (hasCode(error, 'EXECUTION')) return scalar;
    throw error;
  }
}

/** The value of an expression that reads no row, or undefined. Throws if computing it fails. */
export function constantOf(scalar: Scalar): Value | undefined {
  if (scalar.kind === 'literal') return scalar.value;
  return isClosed(scalar, []) ? evaluateClosed(scalar) : undefined;
}

/** Casts even between types that Spark sees as one, such as a string and a uuid. */
export function convert(operand: Scalar, type: DataType, safe = false): Scalar {
  if (operand.kind === 'literal') {
    try {
      return literal(operand.value === null ? null : castKernel(operand.type, type, safe)(operand.value), type);
    } catch (error) {
      if (!hasCode(error, 'EXECUTION')) throw error;
    }
  }
  return { kind: 'cast', safe, type, args: [operand] };
}

export function cast(operand: Scalar, type: DataType, safe = false): Scalar {
  checkpoint();
  if (operand.kind === 'lambda') return { ...operand, type, args: [cast(operand.args[0], type)] };
  return sameType(operand.type, type) ? operand : convert(operand, type, safe);
}

export function argumentOf(scalar: Scalar): Omit<Argument, 'lambda'> {
  const { type } = scalar;
  return scalar.kind === 'literal' ? { type, constant: scalar.value, literal: scalar.written } : { type };
}

export function signatureOf(name: string, args: readonly Scalar[]): Signature {
  return { name, args: args.map(argumentOf) };
}

export function castAll(args: readonly Scalar[], types: readonly DataType[]): Scalar[] {
  return args.map((arg, i) => cast(arg, types[i]));
}

export function call(name: string, args: readonly Scalar[], recorded?: readonly RecordedArgument[]): Scalar {
  const signature = recorded ? { name, args: recorded } : signatureOf(name, args);
  const { parameters, type } = scalarOverload(signature);
  if (parameters.length !== args.length) {
    throw new BergyError('ANALYSIS', `${name} takes ${parameters.length} arguments, not ${args.length}.`);
  }
  const nonce = findFunction(name)?.volatile ? nextId() : undefined;
  return fold({ kind: 'call', signature, nonce, type, args: castAll(args, parameters) });
}

export function aggregate(name: string, args: readonly Scalar[], filter?: Scalar, distinct = false): Aggregate {
  const signature = signatureOf(name, args);
  const { parameters, type } = aggregateOverload(signature);
  return { attribute: attribute(type), signature, args: castAll(args, parameters), distinct, filter };
}

/** Both sides have one type already. */
export function compare(op: CompareOp, left: Scalar, right: Scalar): Scalar {
  return fold({ kind: 'compare', op, type: BOOLEAN, args: [left, right] });
}

function connective(kind: 'and' | 'or', operands: readonly Scalar[]): Scalar {
  const neutral = kind === 'and';
  const args = operands
    .flatMap((each) => (each.kind === kind ? each.args : [each]))
    .filter((each) => each.kind !== 'literal' || each.value !== neutral);
  if (args.some((each) => each.kind === 'literal' && each.value === !neutral)) return literal(!neutral, BOOLEAN);
  return args.length > 1 ? fold({ kind, type: BOOLEAN, args }) : (args[0] ?? literal(neutral, BOOLEAN));
}

export function and(operands: readonly Scalar[]): Scalar {
  return connective('and', operands);
}

export function or(operands: readonly Scalar[]): Scalar {
  return connective('or', operands);
}

export function not(operand: Scalar): Scalar {
  return operand.kind === 'not' ? operand.args[0] : fold({ kind: 'not', type: BOOLEAN, args: [operand] });
}

export function isNull(operand: Scalar): Scalar {
  return fold({ kind: 'is-null', type: BOOLEAN, args: [operand] });
}

export function inSet(operand: Scalar, values: readonly Value[]): Scalar {
  return values.length === 0 ? FALSE : fold({ kind: 'in-set', values, type: BOOLEAN, args: [operand] });
}

/** All results have one type already. */
export function caseOf(whens: readonly (readonly [Scalar, Scalar])[], otherwise: Scalar): Scalar {
  return whens.length === 0
    ? otherwise
    : fold({ kind: 'case', type: otherwise.type, args: [...whens.flat(), otherwise] });
}

export function coalesce(args: readonly Scalar[]): Scalar {
  return fold({ kind: 'coalesce', type: args[0].type, args });
}

export function fieldOf(base: Scalar, index: number, type: DataType): Scalar {
  return base.kind === 'struct' ? base.args[index] : fold({ kind: 'field', index, type, args: [base] });
}

export function struct(args: readonly Scalar[], type: DataType): Scalar {
  return fold({ kind: 'struct', type, args });
}

/** A name holds the names inside it, and would double with each level. */
function shortened(name: string): string {
  return name.length <= 128 ? name : murmur.x86.hash128(encodeUtf8(name));
}

/** Copies of copies would double with each level of nesting. */
function isLarge(scalar: Scalar): boolean {
  let nodes = 0;
  return some(scalar, () => ++nodes > MOST_COPIED_NODES);
}

export function letBind(value: Scalar, body: (bound: Scalar) => Scalar): Scalar {
  // Equal values get equal names, so that GROUP BY still recognises an expression that is written twice.
  const name = shortened(fingerprint(value));
  const result = body({ kind: 'variable', name, type: value.type, args: [] });
  return { kind: 'let', name, type: result.type, args: [value, result] };
}

/** Lets `body` use a value several times, while a volatile or a large one is computed once. */
export function share(value: Scalar, body: (shared: Scalar) => Scalar): Scalar {
  return isLarge(value) || isVolatile(value) ? letBind(value, body) : body(value);
}

export function filter(input: Plan, conditions: readonly Scalar[]): Plan {
  const condition = and(conditions);
  return condition.kind === 'literal' && condition.value === true ? input : { kind: 'filter', input, condition };
}
