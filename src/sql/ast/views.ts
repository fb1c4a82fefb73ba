import type { Properties } from '../../spec/model';
import type { PropertyChange } from './ddl';
import type { Node } from './expression';
import type { Query, TableName } from './query';

export interface ViewQuery {
  readonly query: Query;
  /** The query as it was typed. */
  readonly sql: string;
}

export interface CreateView extends Node, ViewQuery {
  readonly kind: 'create-view';
  /** That of a global temporary view starts with `global_temp`. */
  readonly view: TableName;
  readonly temporary: boolean;
  readonly mode: 'create' | 'create-if-not-exists' | 'create-or-replace';
  readonly columns?: readonly { readonly name: string; readonly comment?: string }[];
  /** With the comment. */
  readonly properties: Properties;
}

export interface AlterView extends Node {
  readonly kind: 'alter-view';
  readonly view: TableName;
  readonly change:
    /** `strict` refuses to unset a property that is not set. */
    | (PropertyChange & { readonly strict?: boolean })
    | { readonly kind: 'rename'; readonly to: TableName }
    | ({ readonly kind: 'query' } & ViewQuery);
}

export interface DropView extends Node {
  readonly kind: 'drop-view';
  readonly view: TableName;
  readonly ifExists: boolean;
}
