// Typed expressions. They are plain data, so that any worker can evaluate them.
import { checkpoint } from '../../runtime/interrupt';
import { memoize } from '../../spec/memo';
import type { Value } from '../../spec/values';
import type { Argument } from '../functions/define';
import { typeName, type DataType } from '../types';
import type { Plan } from './plan';

/** A column of some plan node. Its id is unique, so a rewrite never has to rename one. */
export interface Attribute {
  readonly id: number;
  readonly type: DataType;
}

export type CompareOp = '=' | '<=>' | '<' | '<=' | '>' | '>=';

/** An `Argument` as data: a lambda is the list of answers that its `bind` gave. */
export type RecordedArgument = Omit<Argument, 'lambda'> & {
  readonly lambda?: { readonly arity: number; readonly answers: readonly DataType[] };
};

/** Names one overload of a function. */
export interface Signature {
  readonly name: string;
  readonly args: readonly RecordedArgument[];
  readonly seed?: bigint;
}

interface Common {
  readonly type: DataType;
  readonly args: readonly Scalar[];
  /** The table column that the value is for, which an error in computing it names. */
  readonly target?: string;
}

export type Scalar = Common &
  (
    | { readonly kind: 'literal'; readonly value: Value; readonly written?: boolean }
    | { readonly kind: 'column'; readonly id: number }
    | { readonly kind: 'variable'; readonly name: string }
    /** A volatile call has a `nonce`, which tells its copies from other calls. */
    | { readonly kind: 'call'; readonly signature: Signature; readonly nonce?: number }
    | { readonly kind: 'cast'; readonly safe: boolean }
    | { readonly kind: 'compare'; readonly op: CompareOp }
    /** `case` has pairs of a condition and a result, then the default. `try` turns a value's error into null. */
    | { readonly kind: 'and' | 'or' | 'not' | 'is-null' | 'coalesce' | 'case' | 'struct' | 'try' }
    | { readonly kind: 'in-set'; readonly values: readonly Value[] }
    /** A field of a struct, or of each struct in a list. */
    | { readonly kind: 'field'; readonly index: number }
    | { readonly kind: 'lambda'; readonly parameters: readonly string[] }
    /** Evaluates the second argument with the first bound to `name`. */
    | { readonly kind: 'let'; readonly name: string }
    /** For `in`, the arguments are compared with the plan's columns. */
    | {
        readonly kind: 'subquery';
        readonly mode: 'scalar' | 'exists' | 'in';
        readonly plan: Plan;
        readonly nonce: number;
      }
  );

export type ScalarOf<Kind extends Scalar['kind']> = Scalar & { readonly kind: Kind };

let lastId = 0;

export function nextId(): number {
  return ++lastId;
}

export function attribute(type: DataType): Attribute {
  return { id: nextId(), type };
}

export function column({ id, type }: Attribute): Scalar {
  return { kind: 'column', id, type, args: [] };
}

export function mapArgs(scalar: Scalar, map: (arg: Scalar) => Scalar): Scalar {
  checkpoint();
  if (scalar.args.length === 0) return scalar;
  const args = scalar.args.map((arg) => map(arg));
  return args.every((arg, i) => arg === scalar.args[i]) ? scalar : { ...scalar, args };
}

export function rewriteUp(scalar: Scalar, rule: (node: Scalar) => Scalar): Scalar {
  return rule(mapArgs(scalar, (arg) => rewriteUp(arg, rule)));
}

export function some(scalar: Scalar, test: (node: Scalar) => boolean): boolean {
  return test(scalar) || scalar.args.some((arg) => some(arg, test));
}

export function visit(scalar: Scalar, see: (node: Scalar) => void): void {
  see(scalar);
  for (const arg of scalar.args) visit(arg, see);
}

export function isVolatile(scalar: Scalar): boolean {
  return some(scalar, (node) => node.kind === 'call' && node.nonce !== undefined);
}

export function hasSubquery(scalar: Scalar): boolean {
  return some(scalar, (node) => node.kind === 'subquery');
}

export function conjunctsOf(scalar: Scalar): readonly Scalar[] {
  if (scalar.kind === 'literal' && scalar.value === true) return [];
  return scalar.kind === 'and' ? scalar.args : [scalar];
}

function valueText(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(valueText).join()}]`;
  if (typeof value === 'string') return JSON.stringify(value);
  return Object.is(value, -0) ? '-0' : String(value);
}

function detail(scalar: Scalar): string | number | boolean {
  switch (scalar.kind) {
    case 'literal':
      return valueText(scalar.value);
    case 'column':
      return scalar.id;
    case 'variable':
    case 'let':
      return scalar.name;
    case 'call':
      return scalar.nonce ?? scalar.signature.name;
    case 'cast':
      return scalar.safe;
    case 'compare':
      return scalar.op;
    case 'in-set':
      return valueText(scalar.values);
    case 'field':
      return scalar.index;
    case 'subquery':
      return scalar.nonce;
    default:
      return '';
  }
}

const COMMUTATIVE: readonly unknown[] = ['and', 'or', '=', '<=>', '+', '*', '&', '|', '^'];

/** Spells `b + a` as `a + b`, and `a > b` as `b < a`. */
function canonical(scalar: Scalar): string {
  checkpoint();
  const own = detail(scalar);
  const args = scalar.args.map(fingerprint);
  const operator = scalar.kind === 'call' || scalar.kind === 'compare' ? own : scalar.kind;
  if (operator === '>' || operator === '>=') return `${operator.replace('>', '<')}(${args.reverse().join()})`;
  if (operator === '<' || operator === '<=') return `${operator}(${args.join()})`;
  if (COMMUTATIVE.includes(operator)) args.sort();
  return `${scalar.kind} ${own} ${typeName(scalar.type)}(${args.join()})`;
}

/** Equal for two expressions that compute the same thing in the same way, up to the order of operands. */
export const fingerprint: (scalar: Scalar) => string = memoize(canonical);
