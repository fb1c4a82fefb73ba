// What a SQL function is: Spark's type rule, and a kernel over values.
import type { Value } from '../../spec/values';
import type { WholeNumbers } from '../eval/whole-numbers';
import type { DataType } from '../types';

/** What is known of an argument before any row is read. */
export interface Argument {
  readonly type: DataType;
  /** The value, where the argument is the same for every row. Otherwise undefined. */
  readonly constant?: Value;
  /** Whether the text has a plain literal here. Spark gives those a narrower decimal type. */
  readonly literal?: boolean;
  /** The name that the argument would give a struct field. */
  readonly name?: string;
  /** Present for a lambda: analyses its body for these parameter types and returns the body's type. */
  readonly lambda?: { readonly arity: number; bind(parameters: readonly DataType[]): DataType };
}

/** Takes values, and for a lambda a function over values. Each kernel declares its own narrower parameters. */
export type Kernel = (...args: never[]) => Value;

/** One function, fitted to the arguments of one call. */
export interface Overload {
  /** The analyser casts each argument, or a lambda's body, to this type. The rule has checked that it may. */
  readonly parameters: readonly DataType[];
  readonly type: DataType;
  readonly kernel: Kernel;
  /** Unless set, a null argument makes the result null and the kernel is not called. */
  readonly takesNulls?: boolean;
}

export interface ScalarFunction {
  /** In lower case. Operators are named by their symbols. */
  readonly names: readonly string[];
  /** Gives another result on each call, so it is never folded or moved. */
  readonly volatile?: boolean;
  /**
   * Throws `ANALYSIS` for arguments that Spark rejects. A worker calls it again with the same arguments
   * to get the kernel, so it must be pure. A volatile function that is about to run is given a `seed`.
   */
  resolve(args: readonly Argument[], name: string, seed?: bigint): Overload;
}

/** Holds the state of many groups at once, numbered from 0. */
export interface Accumulator {
  /** Makes room for groups below `count`. */
  grow(count: number): void;
  /** Each accumulator declares its own narrower parameters. */
  add(group: number, ...args: never[]): void;
  /** Adds a row to each of `groups`, for an aggregate of one integer or decimal. */
  addWhole?(groups: Int32Array, numbers: WholeNumbers): void;
  /** What the groups hold, if that grows with their rows. See `memory.ts`. */
  weight?(): number;
  /** Leaves the state as it is, so that a window can go on adding. */
  result(group: number): Value;
  /** With `merge`, lets each worker aggregate its own batch: a group's state, as plain data. */
  save?(group: number): Value;
  merge?(group: number, saved: never): void;
}

export interface AggregateOverload {
  readonly parameters: readonly DataType[];
  readonly type: DataType;
  create(): Accumulator;
  /** Unless set, rows with a null argument are skipped. */
  readonly takesNulls?: boolean;
}

export interface AggregateFunction {
  readonly names: readonly string[];
  resolve(args: readonly Argument[], name: string): AggregateOverload;
}

/** A function that turns one row into any number of rows, such as `explode`. */
export interface GeneratorFunction {
  readonly names: readonly string[];
  resolve(
    args: readonly Argument[],
    name: string,
  ): {
    readonly parameters: readonly DataType[];
    readonly fields: readonly { readonly name: string; readonly type: DataType }[];
    /** Is given nulls too. */
    readonly kernel: (...args: never[]) => readonly (readonly Value[])[];
  };
}
