import type { Properties } from '../../spec/model';
import type { AlterTable, CreateAs, CreateTable, PropertyChange } from './ddl';
import type { Delete, Insert, Merge, MultiInsert, Update } from './dml';
import type { Expr, Node } from './expression';
import type { Query, TableName } from './query';
import type { AlterView, CreateView, DropView } from './views';

/** A catalog, a namespace or both, as written. */
export interface NamespaceName extends Node {
  readonly parts: readonly string[];
}

export interface Explain extends Node {
  readonly kind: 'explain';
  readonly mode?: 'extended' | 'formatted' | 'cost' | 'codegen' | 'logical' | 'analyze';
  readonly statement: Statement;
}

export interface Argument extends Node {
  readonly name?: string;
  readonly value: Expr;
}

/** Also `ROLLBACK TABLE` and Hive's `ALTER TABLE … EXECUTE`, which are other spellings of procedures. */
export interface CallProcedure extends Node {
  readonly kind: 'call';
  readonly name: readonly string[];
  readonly args: readonly Argument[];
}

/** `TRUNCATE TABLE`, and Hive's `DROP PARTITION`. */
export interface Truncate extends Node {
  readonly kind: 'truncate';
  readonly table: TableName;
  /** Rows go if they meet every comparison of some partition. No partitions means every row. */
  readonly partitions: readonly (readonly { readonly column: string; readonly test: Expr }[])[];
  /** It says `DROP PARTITION`. */
  readonly drop?: boolean;
}

type Listing = { readonly namespace?: NamespaceName; readonly pattern?: string };

export type Statement =
  | Query
  | Explain
  | Insert
  | MultiInsert
  | Delete
  | Update
  | Merge
  | Truncate
  | CreateTable
  | CreateAs
  | AlterTable
  | CreateView
  | AlterView
  | DropView
  | CallProcedure
  | (Node &
      (
        | {
            readonly kind: 'drop-table';
            readonly table: TableName;
            readonly ifExists: boolean;
            readonly purge: boolean;
          }
        | { readonly kind: 'rename-table'; readonly table: TableName; readonly to: TableName }
        | { readonly kind: 'refresh-table'; readonly table: TableName }
        | {
            readonly kind: 'create-namespace';
            readonly namespace: NamespaceName;
            readonly ifNotExists: boolean;
            readonly properties: Properties;
          }
        | { readonly kind: 'alter-namespace'; readonly namespace: NamespaceName; readonly change: PropertyChange }
        | {
            readonly kind: 'drop-namespace';
            readonly namespace: NamespaceName;
            readonly ifExists: boolean;
            readonly cascade: boolean;
          }
        | { readonly kind: 'use'; readonly namespace: NamespaceName; readonly only?: 'catalog' | 'namespace' }
        | ({ readonly kind: 'show-namespaces' } & Listing)
        | ({ readonly kind: 'show-tables' } & Listing)
        | ({ readonly kind: 'show-views' } & Listing)
        | {
            readonly kind: 'create-catalog';
            readonly name: string;
            readonly ifNotExists: boolean;
            readonly properties: Properties;
          }
        | { readonly kind: 'drop-catalog'; readonly name: string; readonly ifExists: boolean }
        | { readonly kind: 'show-catalogs'; readonly pattern?: string }
        | { readonly kind: 'show-functions'; readonly pattern?: string; readonly userOnly: boolean }
        | { readonly kind: 'show-current-namespace' }
        | { readonly kind: 'show-columns'; readonly table: TableName }
        | { readonly kind: 'show-create-table'; readonly table: TableName }
        | { readonly kind: 'show-partitions'; readonly table: TableName }
        | { readonly kind: 'show-properties'; readonly table: TableName; readonly key?: string }
        | { readonly kind: 'describe-table'; readonly table: TableName; readonly extended: boolean }
        | { readonly kind: 'describe-column'; readonly table: TableName; readonly column: readonly string[] }
        | { readonly kind: 'describe-history'; readonly table: TableName; readonly from?: Expr; readonly to?: Expr }
        | { readonly kind: 'describe-query'; readonly query: Query }
        | { readonly kind: 'describe-namespace'; readonly namespace: NamespaceName; readonly extended: boolean }
        /** Without a value it shows the setting, and without a key all of them. */
        | { readonly kind: 'set'; readonly key?: string; readonly value?: string }
        | { readonly kind: 'reset'; readonly key?: string }
        | { readonly kind: 'begin' | 'commit' | 'rollback' }
      ));

export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;
