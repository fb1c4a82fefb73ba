import type { Expr, Node } from './expression';
import type { Cte, Query, Relation, TableName } from './query';

/** One item of a `PARTITION (…)` clause. Without a value, the rows supply it. */
export interface PartitionValue extends Node {
  readonly column: string;
  readonly value?: Expr;
}

/** A dotted path to a column or a field, as written: it may start with the table's name or alias. */
export interface ColumnPath extends Node {
  readonly parts: readonly string[];
}

/** `DEFAULT` as a value is the name `default`, here and in `VALUES`. */
export interface Assignment {
  readonly target: ColumnPath;
  readonly value: Expr;
}

export interface Insert extends Node {
  readonly kind: 'insert';
  readonly table: TableName;
  readonly overwrite: boolean;
  readonly partition: readonly PartitionValue[];
  readonly columns?: readonly ColumnPath[];
  readonly byName: boolean;
  /** `INSERT INTO t REPLACE WHERE …`. `overwrite` is true with it. */
  readonly replaceWhere?: Expr;
  /** Holds any `WITH` that came before `INSERT`. */
  readonly query: Query;
}

/** Hive's `FROM s INSERT … SELECT … INSERT … SELECT …`. Each insert's query has the shared `FROM` in it. */
export interface MultiInsert extends Node {
  readonly kind: 'multi-insert';
  readonly inserts: readonly Insert[];
}

/** What `DELETE`, `UPDATE` and `MERGE` share: the target, and any leading `WITH`. */
export interface RowChange extends Node {
  readonly ctes: readonly Cte[];
  readonly recursive: boolean;
  readonly table: TableName;
  readonly alias?: string;
}

export interface Delete extends RowChange {
  readonly kind: 'delete';
  readonly where?: Expr;
}

export interface Update extends RowChange {
  readonly kind: 'update';
  readonly assignments: readonly Assignment[];
  readonly where?: Expr;
}

/** `star` is `UPDATE SET *` or `INSERT *`. An insert's columns and values are paired into assignments. */
export type MergeAction =
  | { readonly kind: 'delete' }
  | { readonly kind: 'update' | 'insert'; readonly assignments: readonly Assignment[] | 'star' }
  /** Hive's `INSERT VALUES (…)`, without a column list. */
  | { readonly kind: 'insert-row'; readonly values: readonly Expr[] };

export interface MergeClause extends Node {
  readonly when: 'matched' | 'not-matched' | 'not-matched-by-source';
  readonly condition?: Expr;
  readonly action: MergeAction;
}

/** The parser has checked that each action suits its clause, and that only the last of a kind lacks a condition. */
export interface Merge extends RowChange {
  readonly kind: 'merge';
  readonly schemaEvolution: boolean;
  /** With its alias, if it has one. */
  readonly source: Relation;
  readonly on: Expr;
  readonly clauses: readonly MergeClause[];
}
