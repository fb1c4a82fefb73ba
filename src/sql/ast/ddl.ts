import type { DataType } from '../../exec/types';
import type { Properties, SortField, Transform } from '../../spec/model';
import type { ColumnPath } from './dml';
import type { Expr, Node } from './expression';
import type { Query, TableName } from './query';

/** A type as a definition spells it, which says more than a `DataType` holds. */
export type DeclaredType =
  | Exclude<DataType, { kind: 'struct' | 'list' | 'map' }>
  /** Plain `TIMESTAMP`, which has a zone to Spark and none to Hive. */
  | { readonly kind: 'plain-timestamp' }
  | { readonly kind: 'struct'; readonly fields: readonly ColumnDefinition[] }
  | { readonly kind: 'list'; readonly element: DeclaredType }
  | { readonly kind: 'map'; readonly key: DeclaredType; readonly value: DeclaredType };

export interface ColumnOptions {
  readonly required: boolean;
  readonly comment?: string;
  readonly default?: Expr;
}

export interface ColumnDefinition extends Node, ColumnOptions {
  readonly name: string;
  readonly type: DeclaredType;
}

/** A column, or a transform of one. */
export interface Term extends Node {
  readonly column: readonly string[];
  readonly transform: Transform;
}

export type SortTerm = Term & Pick<SortField, 'direction' | 'nullOrder'>;

export interface TableDefinition extends Node {
  readonly table: TableName;
  readonly mode: 'create' | 'create-if-not-exists' | 'replace' | 'create-or-replace';
  /** With the columns that Hive's `PARTITIONED BY (c type)` adds, at the end. */
  readonly columns: readonly ColumnDefinition[];
  readonly partitionBy: readonly Term[];
  readonly sortBy: readonly SortTerm[];
  /** `PRIMARY KEY (…)`. */
  readonly identifierFields: readonly ColumnPath[];
  /** With the comment, and the file format that `USING` or `STORED AS` names. */
  readonly properties: Properties;
  readonly location?: string;
  /** It says `STORED BY ICEBERG` or `STORED AS ICEBERG`. */
  readonly hive: boolean;
  /** It says `USING hive`, so it is no Iceberg table. */
  readonly usingHive: boolean;
}

export interface CreateTable extends TableDefinition {
  readonly kind: 'create-table';
  readonly like?: TableName;
}

export interface CreateAs extends TableDefinition {
  readonly kind: 'create-as';
  readonly query: Query;
}

export type ColumnPosition = 'first' | { readonly after: string };

export interface NewColumn extends ColumnPath, ColumnOptions {
  readonly type: DeclaredType;
  readonly position?: ColumnPosition;
}

/** What `ALTER COLUMN`, `RENAME COLUMN` or `CHANGE COLUMN` asks of one column. */
export interface ColumnChange extends ColumnPath {
  readonly name?: string;
  readonly type?: DeclaredType;
  readonly comment?: string;
  readonly required?: boolean;
  readonly position?: ColumnPosition;
  /** Null is `DROP DEFAULT`. */
  readonly default?: Expr | null;
}

export type SchemaChange =
  | { readonly kind: 'add-columns'; readonly columns: readonly NewColumn[]; readonly ifNotExists: boolean }
  | { readonly kind: 'change-columns'; readonly changes: readonly ColumnChange[] }
  | { readonly kind: 'drop-columns'; readonly columns: readonly ColumnPath[]; readonly ifExists: boolean }
  | { readonly kind: 'replace-columns'; readonly columns: readonly ColumnDefinition[] }
  | { readonly kind: 'set-identifier-fields' | 'drop-identifier-fields'; readonly columns: readonly ColumnPath[] };

export type LayoutChange =
  /** `ADD`, `DROP` and `REPLACE PARTITION FIELD`. A field's name is parsed as an identity term. */
  | { readonly kind: 'partition-field'; readonly drop?: Term; readonly add?: Term; readonly name?: string }
  | { readonly kind: 'partition-spec'; readonly terms: readonly Term[] }
  | { readonly kind: 'write-order'; readonly order: readonly SortTerm[]; readonly distribution?: string };

export type SnapshotChoice =
  | { readonly kind: 'id'; readonly snapshotId: bigint }
  | { readonly kind: 'time'; readonly expr: Expr }
  | { readonly kind: 'tag'; readonly name: string };

export interface SetRef {
  readonly kind: 'set-ref';
  readonly type: 'branch' | 'tag';
  readonly name: string;
  readonly mode: TableDefinition['mode'];
  readonly snapshot?: SnapshotChoice;
  readonly maxRefAgeMs?: bigint;
  readonly minSnapshotsToKeep?: number;
  readonly maxSnapshotAgeMs?: bigint;
}

export interface DropRef {
  readonly kind: 'drop-ref';
  readonly type: 'branch' | 'tag';
  readonly name: string;
  readonly ifExists: boolean;
}

export type PropertyChange =
  | { readonly kind: 'set-properties'; readonly properties: Properties }
  | { readonly kind: 'unset-properties'; readonly keys: readonly string[] };

export type TableChange =
  | SchemaChange
  | LayoutChange
  | SetRef
  | DropRef
  | PropertyChange
  | { readonly kind: 'set-location'; readonly location: string };

export interface AlterTable extends Node {
  readonly kind: 'alter-table';
  readonly table: TableName;
  readonly change: TableChange;
}
