import type { TableOrigin } from '../io/resolver';
import type { TableFiles } from '../manifest/table-files';
import type { HiveDefinition } from './hive/table';

export type Namespace = readonly string[];

export interface TableIdentifier {
  readonly namespace: Namespace;
  readonly name: string;
}

/** How a table that no catalog owns came to be at its metadata file. */
export type FoundBy = 'url' | 'version-hint' | 'listing' | 'probing';

/** How a registered table reaches its store. It is stored as JSON, and holds no secret. */
export interface Access {
  readonly source: string;
  readonly properties: readonly (readonly [string, string])[];
  readonly hasSecrets: boolean;
}

/** A fork's source in another catalog. */
export interface Lender {
  readonly catalog: string;
  readonly identifier: TableIdentifier;
  readonly uuid?: string;
}

/** Where a fork's files are. It is stored as JSON. */
export interface Fork {
  /** The folder of its own files. */
  readonly home: string;
  /** Those of the forks that it descends from. */
  readonly inheritedHomes: readonly string[];
  /** The UUIDs of the tables that it descends from. */
  readonly ancestors: readonly string[];
  /** How the first of them resolved its paths. */
  readonly origin: TableOrigin;
  readonly lender?: Lender;
  readonly access?: Access;
}

/** One version of a table. It never changes, so a reader keeps its snapshot. */
export interface Table extends TableFiles {
  readonly identifier: TableIdentifier;
  readonly readOnly: boolean;
  /** How its paths resolve, where its metadata and that file's location do not say it all. */
  readonly origin?: TableOrigin;
  readonly fork?: Fork;
  /** Present for a Hive table, which `loadTable` never gives. */
  readonly hive?: HiveDefinition;
  /** Present for a table that was registered from a URL. */
  readonly registered?: {
    readonly source: string;
    readonly foundBy?: FoundBy;
    readonly access?: Access;
    /** When this page last found that version to be the newest. */
    readonly checkedMs?: number;
  };
}
