import type { DataType } from '../../exec/types';
import type { Position } from '../../spec/errors';
import type { Value } from '../../spec/values';
import type { Query } from './query';

/** Every node knows where it starts, so that an error can point at it. */
export interface Node {
  readonly at: Position;
}

export interface SortItem {
  readonly expr: Expr;
  readonly descending: boolean;
  /** Undefined where the text does not say. */
  readonly nullsFirst?: boolean;
}

export type FrameBound =
  | { readonly kind: 'unbounded-preceding' | 'current-row' | 'unbounded-following' }
  | { readonly kind: 'preceding' | 'following'; readonly offset: Expr };

export interface WindowSpec {
  readonly partitionBy: readonly Expr[];
  readonly orderBy: readonly SortItem[];
  readonly frame?: { readonly unit: 'rows' | 'range'; readonly start: FrameBound; readonly end: FrameBound };
}

/**
 * A function call. Special syntax is parsed into a call too, in the argument order of the plain function:
 * `substring(s FROM a FOR b)`, `position(a IN s)`, `overlay(…)`, `extract('YEAR', x)`, `timestampadd('DAY', n, x)`,
 * `timestampdiff('DAY', a, b)`, `trim`, `ltrim` and `rtrim` as `(characters, s)`, and `a || b` as `concat`.
 */
export interface Call extends Node {
  readonly kind: 'call';
  /** In lower case, with any qualifier: `['system', 'bucket']`. */
  readonly name: readonly string[];
  readonly args: readonly Expr[];
  readonly distinct?: boolean;
  readonly filter?: Expr;
  readonly ignoreNulls?: boolean;
  readonly withinGroup?: readonly SortItem[];
  /** `v:a.b` is a call of `variant_get`, whose column is named after the path's last member. */
  readonly label?: string;
  /** A window, or the name of one. */
  readonly over?: WindowSpec | string;
}

export interface Star extends Node {
  readonly kind: 'star';
  readonly qualifier: readonly string[];
  readonly except: readonly (readonly string[])[];
}

/** `==` is parsed as `=`, `!=` and `<>` as `NOT (a = b)`, and `IS [NOT] DISTINCT FROM` through `<=>`. */
export type Comparison = '=' | '<=>' | '<' | '<=' | '>' | '>=';
export type Arithmetic = '+' | '-' | '*' | '/' | '%' | 'div' | '&' | '|' | '^' | '<<' | '>>' | '>>>';

/** Negated forms (`NOT IN`, `IS NOT TRUE`, …) are `not` around the plain form, except for `IS NOT NULL`. */
export type Expr =
  | Call
  | Star
  | (Node &
      (
        | { readonly kind: 'literal'; readonly type: DataType; readonly value: Value }
        /** A dotted name: the analyser decides which parts are the table, the column and its fields. */
        | { readonly kind: 'name'; readonly parts: readonly string[] }
        | { readonly kind: 'field'; readonly base: Expr; readonly name: string }
        | { readonly kind: 'index'; readonly base: Expr; readonly index: Expr }
        | { readonly kind: 'unary'; readonly op: '-' | '+' | '~'; readonly operand: Expr }
        | { readonly kind: 'binary'; readonly op: Comparison | Arithmetic; readonly left: Expr; readonly right: Expr }
        | { readonly kind: 'and' | 'or'; readonly operands: readonly Expr[] }
        | { readonly kind: 'not'; readonly operand: Expr }
        | { readonly kind: 'is'; readonly operand: Expr; readonly test: 'null' | 'not-null' | 'true' | 'false' }
        | { readonly kind: 'between'; readonly operand: Expr; readonly low: Expr; readonly high: Expr }
        /** `LIKE ANY (…)` and `LIKE ALL (…)` are parsed into `or` and `and` of these. */
        | {
            readonly kind: 'like';
            readonly op: 'like' | 'ilike' | 'rlike';
            readonly operand: Expr;
            readonly pattern: Expr;
            readonly escape?: string;
          }
        | { readonly kind: 'in'; readonly operand: Expr; readonly list: readonly Expr[] }
        | { readonly kind: 'in-query'; readonly operand: Expr; readonly query: Query }
        | { readonly kind: 'exists' | 'subquery'; readonly query: Query }
        | {
            readonly kind: 'case';
            readonly operand?: Expr;
            readonly whens: readonly { readonly when: Expr; readonly then: Expr }[];
            readonly otherwise?: Expr;
          }
        | { readonly kind: 'cast'; readonly operand: Expr; readonly type: DataType; readonly safe: boolean }
        | { readonly kind: 'lambda'; readonly parameters: readonly string[]; readonly body: Expr }
        /** `(a, b)`. */
        | { readonly kind: 'row'; readonly items: readonly Expr[] }
        /** In a select list, a row, `struct(…)` or a pivot. Only a generator takes several names. */
        | { readonly kind: 'alias'; readonly operand: Expr; readonly names: readonly string[] }
      ));
