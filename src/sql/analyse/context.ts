// What the analyser knows at each point of a statement.
import type { Scalar } from '../../exec/plan/scalar';
import type { DataType } from '../../exec/types';
import type { Call, Expr, WindowSpec } from '../ast/expression';
import type { TableName } from '../ast/query';
import type { SessionState } from '../context';
import type { Aggregates } from './aggregates';
import type { Bound, ScopeColumn } from './scope';
import type { Windows } from './windows';

/** What stays the same for a whole statement. */
export interface Surroundings {
  readonly state: SessionState;
  readonly nowMs: number;
  /** A new scan of a table that the statement names, or of the rows of a function that reads one. */
  scan(name: TableName | Call): Bound;
  /** How often the statement's text has this table name, without a namespace. */
  mentions(name: string): number;
  /** Spark's spelling of each name, star and subquery, which depends on what it resolved to. */
  readonly spellings: WeakMap<Expr, string>;
  /** The types of those operands that decide how their operator is spelled. */
  readonly types: WeakMap<Expr, DataType>;
  /** The window of each call that has one, whether the call spells it out or names it. */
  readonly windows: WeakMap<Expr, WindowSpec>;
}

export interface Environment extends Surroundings {
  /** By lower-case name. Each use is analysed afresh, and so gets columns of its own. */
  readonly ctes: ReadonlyMap<string, () => Bound>;
  /** The columns of the enclosing queries, innermost first. */
  readonly outer: readonly (readonly ScopeColumn[])[];
  /** Where this query stands, if it is an expression. An aggregate over only that place's columns belongs to it. */
  readonly enclosing?: Place;
}

/** An item of a select list, which later items and clauses may name. */
export interface Alias {
  readonly name: string;
  readonly expr: Scalar;
}

export interface SelectItem extends Alias {
  /** Without its alias. */
  readonly written: Expr;
}

/** Where an expression stands. */
export interface Place {
  readonly env: Environment;
  /** As an error names it: "WHERE". */
  readonly clause: string;
  readonly columns: readonly ScopeColumn[];
  readonly aliases?: readonly Alias[];
  /** Whether an alias wins over this column of the same name. By default it does not. */
  readonly prefersAlias?: (column: Scalar) => boolean;
  /** Lambda parameters, innermost first. */
  readonly variables?: readonly Alias[];
  /** Present where such calls are allowed, to collect them. */
  readonly aggregates?: Aggregates;
  readonly windows?: Windows;
}

/** The environment of a query inside one that has these columns. */
export function inside(env: Environment, columns: readonly ScopeColumn[]): Environment {
  return { ...env, outer: [columns, ...env.outer] };
}
