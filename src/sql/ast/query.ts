import type { Call, Expr, Node, SortItem, WindowSpec } from './expression';

export interface Cte extends Node {
  readonly name: string;
  readonly columns?: readonly string[];
  /** From `MAX RECURSION LEVEL`. */
  readonly levels?: number;
  readonly query: Query;
}

export interface Query extends Node {
  readonly kind: 'query';
  readonly ctes: readonly Cte[];
  readonly recursive: boolean;
  readonly body: QueryBody;
  /** Also holds `SORT BY` and `CLUSTER BY`. `ORDER BY ALL` is the name `all`. */
  readonly orderBy: readonly SortItem[];
  readonly limit?: Expr;
  readonly offset?: Expr;
}

/** `TABLE t` is parsed as `SELECT * FROM t`. A `Query` here was in parentheses. */
export type QueryBody = Select | SetOperation | Values | Query;

export interface SetOperation extends Node {
  readonly kind: 'set';
  readonly op: 'union' | 'intersect' | 'except';
  readonly all: boolean;
  readonly left: QueryBody;
  readonly right: QueryBody;
}

export interface Values extends Node {
  readonly kind: 'values';
  readonly rows: readonly (readonly Expr[])[];
}

/** `WITH ROLLUP` and `WITH CUBE` are parsed as one element over all the expressions. */
export type GroupingElement =
  | { readonly kind: 'exprs'; readonly exprs: readonly Expr[] }
  | { readonly kind: 'rollup' | 'cube'; readonly items: readonly (readonly Expr[])[] }
  /** `keys` are the expressions between `GROUP BY` and `GROUPING SETS`. */
  | { readonly kind: 'sets'; readonly sets: readonly GroupingElement[]; readonly keys?: readonly Expr[] };

export interface Select extends Node {
  readonly kind: 'select';
  readonly distinct: boolean;
  readonly items: readonly Expr[];
  readonly from?: Relation;
  readonly where?: Expr;
  readonly groupBy?: readonly GroupingElement[] | 'all';
  readonly having?: Expr;
  readonly qualify?: Expr;
  readonly windows: readonly { readonly name: string; readonly spec: WindowSpec | string }[];
}

export interface TableName extends Node {
  readonly kind: 'table';
  /** As written, with any metadata table or ref at the end. */
  readonly parts: readonly string[];
  readonly asOf?:
    { readonly kind: 'version'; readonly version: string } | { readonly kind: 'timestamp'; readonly expr: Expr };
}

export type JoinKind = 'inner' | 'left' | 'right' | 'full' | 'semi' | 'anti';

export interface Join extends Node {
  readonly kind: 'join';
  /** A comma and `CROSS JOIN` are `inner`. */
  readonly type: JoinKind;
  readonly left: Relation;
  readonly right: Relation;
  /** The right side may name columns of the left. */
  readonly lateral: boolean;
  readonly on?: Expr;
  readonly using?: readonly string[] | 'natural';
}

export interface LateralView extends Node {
  readonly kind: 'lateral-view';
  /** Undefined where the query has no `FROM`. */
  readonly input?: Relation;
  readonly call: Call;
  readonly outer: boolean;
  readonly alias?: string;
  readonly columns: readonly string[];
}

export interface Pivot extends Node {
  readonly kind: 'pivot';
  readonly input: Relation;
  readonly aggregates: readonly Expr[];
  readonly columns: readonly Expr[];
  readonly values: readonly Expr[];
}

export interface Unpivot extends Node {
  readonly kind: 'unpivot';
  readonly input: Relation;
  readonly includeNulls: boolean;
  readonly valueColumns: readonly string[];
  readonly nameColumn: string;
  readonly sets: readonly { readonly columns: readonly Expr[]; readonly alias?: string }[];
}

export type Relation =
  | TableName
  | Query
  | Values
  /** A table function, such as `range(10)`. */
  | Call
  | Join
  | LateralView
  | Pivot
  | Unpivot
  | (Node & {
      readonly kind: 'aliased';
      readonly input: Relation;
      readonly alias: string;
      readonly columns?: readonly string[];
    })
  | (Node & {
      readonly kind: 'sample';
      readonly input: Relation;
      readonly size: { readonly rows: Expr } | { readonly fraction: number };
      readonly seed?: number;
    });
