// Short ways to declare a function: a fixed signature, or a rule over the arguments of one call.
import { BergyError } from '../../spec/errors';
import type { Value } from '../../spec/values';
import { nullableCast } from '../cast/cast';
import { canImplicitCast, commonType, isBinary, isString, plainType, tightestType } from '../coercion';
import { isOrderable } from '../compare';
import { orNull } from '../errors';
import { BINARY, DOUBLE, INT, STRING, VOID, isNumeric, listOf, sameType, typeName, type DataType } from '../types';
import type { Argument, Kernel, Overload, ScalarFunction } from './define';

export type ListType = Extract<DataType, { kind: 'list' }>;
export type MapType = Extract<DataType, { kind: 'map' }>;
export type Items = readonly Value[];
export type Entries = readonly (readonly [key: Value, value: Value])[];

/** How many arguments a function takes: exactly so many, or the least and the most. */
export type Arity = number | readonly [least: number, most: number];

/** The arguments of one call. Each method checks one or more of them, and throws `ANALYSIS` as Spark would. */
export class Call {
  readonly name: string;
  readonly args: readonly Argument[];
  readonly types: readonly DataType[];

  constructor(name: string, args: readonly Argument[]) {
    this.name = name;
    this.args = args;
    this.types = args.map((arg) => arg.type);
  }

  error(problem: string, hint?: string): BergyError {
    return new BergyError('ANALYSIS', `${this.name} ${problem}.`, { hint });
  }

  mismatch(index: number, wanted: string): BergyError {
    const found = this.args[index].lambda ? 'a lambda' : typeName(this.types[index]);
    return this.error(
      `needs ${wanted} as argument ${index + 1}, but got ${found}`,
      'Check the order of the arguments, or add a CAST.',
    );
  }

  /** For arguments that are wrong together. */
  unfit(): BergyError {
    return this.error(`cannot take ${this.types.map(typeName).join(' and ')}`, 'Cast them to types that go together.');
  }

  checkArity(arity: Arity): void {
    const [least, most] = typeof arity === 'number' ? [arity, arity] : arity;
    if (this.args.length >= least && this.args.length <= most) return;
    const count = least === most ? least : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
    throw this.error(
      `takes ${count} argument${least === 1 && !(most > 1 && most < Infinity) ? '' : 's'}, but got ${this.args.length}`,
    );
  }

  /** The choice that the argument already is, or else the first that it can be cast to unasked. */
  oneOf(index: number, ...choices: DataType[]): DataType {
    const type = this.types[index];
    const found = choices.find((to) => sameType(type, to)) ?? choices.find((to) => canImplicitCast(type, to));
    if (found && !this.args[index].lambda) return found;
    throw this.mismatch(index, choices.map(typeName).join(' or '));
  }

  /** Checks the arguments from `start` on against these types, of which the last repeats. */
  expect(wanted: readonly DataType[], start = 0): DataType[] {
    return this.types.slice(start).map((_, i) => this.oneOf(start + i, wanted[Math.min(i, wanted.length - 1)]));
  }

  /** Any numeric type. A string or a null counts as a double. */
  numeric(index: number): DataType {
    const type = this.types[index];
    if (isNumeric(type)) return type;
    if (isString(type) || type.kind === 'unknown') return DOUBLE;
    throw this.mismatch(index, 'a number');
  }

  stringOrBinary(index: number): DataType {
    return isBinary(this.types[index]) ? BINARY : this.oneOf(index, STRING);
  }

  list(index: number): ListType {
    const type = this.types[index].kind === 'unknown' ? listOf(VOID) : this.types[index];
    if (type.kind === 'list') return type;
    throw this.mismatch(index, 'an array');
  }

  map(index: number): MapType {
    const type = this.types[index];
    if (type.kind === 'map') return type;
    if (type.kind === 'unknown') return { kind: 'map', key: VOID, value: VOID };
    throw this.mismatch(index, 'a map');
  }

  /** The type that all of these widen to. */
  common(types: readonly DataType[], promoteStrings = true): DataType {
    const found = commonType(
      types.map((type) => ({ type })),
      promoteStrings,
    );
    if (found) return plainType(found);
    throw this.unfit();
  }

  tightest(a: DataType, b: DataType): DataType {
    const found = tightestType(a, b);
    if (found) return plainType(found);
    throw this.unfit();
  }

  /** Analyses a lambda's body and gives its type. It may leave out parameters from `required` on. */
  lambda(index: number, parameters: readonly DataType[], required = parameters.length): DataType {
    const { lambda } = this.args[index];
    if (!lambda) throw this.mismatch(index, 'a lambda such as x -> x + 1');
    if (lambda.arity >= required && lambda.arity <= parameters.length)
      return lambda.bind(parameters.slice(0, lambda.arity));
    throw this.error(`needs a lambda with ${parameters.length} parameters, but got one with ${lambda.arity}`);
  }

  orderable(type: DataType): DataType {
    if (isOrderable(type)) return type;
    throw this.error(`cannot compare values of type ${typeName(type)}`);
  }

  /** An argument that must be the same for every row. It is as written, before any cast. */
  constant(index: number): Value {
    const { constant } = this.args[index];
    if (constant !== undefined) return constant;
    throw this.error(`needs a constant as argument ${index + 1}`);
  }

  constantInt(index: number): number | null {
    return nullableCast(this.types[index], this.oneOf(index, INT))(this.constant(index)) as number | null;
  }

  constantString(index: number): string | null {
    const value = this.constant(index);
    if (value === null || isString(this.types[index])) return value as string | null;
    throw this.mismatch(index, 'a string');
  }
}

function spaced(names: string): string[] {
  return names.split(' ');
}

/** A function whose types depend on its arguments. `names` holds its aliases, with spaces between. */
export function rule<Fitted = Overload>(
  names: string,
  arity: Arity,
  resolve: (call: Call) => NoInfer<Fitted>,
): { readonly names: readonly string[]; resolve(args: readonly Argument[], name: string): Fitted } {
  return {
    names: spaced(names),
    resolve(args, name) {
      const call = new Call(name, args);
      call.checkArity(arity);
      return resolve(call);
    },
  };
}

/** A function with one signature. Parameters from `required` on may be left out, so the kernel gives them defaults. */
export function simple(
  names: string,
  parameters: readonly DataType[],
  type: DataType,
  kernel: Kernel,
  required = parameters.length,
): ScalarFunction {
  return rule(names, [required, parameters.length], (call) => ({ parameters: call.expect(parameters), type, kernel }));
}

export function volatile(base: ScalarFunction): ScalarFunction {
  return { ...base, volatile: true };
}

/** The function and its `try_` twin, which gives null for a bad value. */
export function withTry(base: ScalarFunction): ScalarFunction[] {
  const twin: ScalarFunction = {
    names: [`try_${base.names[0]}`],
    resolve(args, name) {
      const overload = base.resolve(args, name);
      return { ...overload, kernel: orNull(overload.kernel) };
    },
  };
  return [base, twin];
}

/** Remembers the last result, so that a pattern or a format that is the same for every row is compiled once. */
export function memoLast<Result>(compile: (text: string) => Result): (text: string) => Result {
  let last: { text: string; result: Result } | undefined;
  return (text) => {
    if (last?.text !== text) last = { text, result: compile(text) };
    return last.result;
  };
}
