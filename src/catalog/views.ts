// What a catalog does with views, and how a change makes the next metadata, by Java's rules.
import type { Job } from '../runtime/job';
import { BergyError, refuse } from '../spec/errors';
import type { Properties } from '../spec/model';
import { assignFreshIds } from '../spec/schema';
import type { NestedField } from '../spec/types';
import { currentVersion, type ViewMetadata, type ViewVersion } from '../spec/view';
import type { PropertyChanges } from './catalog';
import { booleanProperty } from './properties';
import { nextId, sameData } from './reuse';
import type { Namespace, TableIdentifier } from './table';

export interface StoredView {
  readonly identifier: TableIdentifier;
  readonly metadataLocation: string;
  readonly metadata: ViewMetadata;
}

/** A version whose ids are yet to be assigned. */
export interface NewVersion extends Omit<ViewVersion, 'versionId' | 'schemaId'> {
  readonly fields: readonly NestedField[];
}

export interface ViewChange extends PropertyChanges {
  readonly version?: NewVersion;
  readonly location?: string;
}

export interface NewView {
  readonly version: NewVersion;
  readonly set: Properties;
  readonly location?: string;
}

/** Names resolve, and fail, as a catalog's tables do. A view and a table cannot share one. */
export interface ViewCatalog {
  list(namespace: Namespace): Promise<TableIdentifier[]>;
  find(identifier: TableIdentifier, job: Job): Promise<StoredView | undefined>;
  create(identifier: TableIdentifier, view: NewView, job: Job): Promise<void>;
  /** Applies to the newest metadata of the view that `base` is a version of. */
  change(base: StoredView, change: ViewChange, job: Job): Promise<void>;
  rename(from: TableIdentifier, to: TableIdentifier): Promise<void>;
  drop(identifier: TableIdentifier): Promise<void>;
}

const HISTORY_SIZE = 'version.history.num-entries';
const DROP_DIALECT = 'replace.drop-dialect.allowed';

export function emptyView(viewUuid: string, location: string): ViewMetadata {
  return { viewUuid, location, schemas: [], currentVersionId: 0, versions: [], versionLog: [], properties: new Map() };
}

function meaningOf({ summary, representations, defaultCatalog, defaultNamespace, schemaId }: ViewVersion): string {
  const texts = representations.map(({ dialect, sql }) => [dialect, sql]);
  return JSON.stringify([[...summary].sort(), texts, defaultCatalog, defaultNamespace, schemaId]);
}

/** A schema or a version that the view has had before keeps its id. */
function withVersion(base: ViewMetadata, { fields: given, ...rest }: NewVersion): ViewMetadata {
  const { fields } = assignFreshIds(given);
  const knownSchema = base.schemas.find((each) => sameData(each.fields, fields));
  const schemaId =
    knownSchema?.schemaId ??
    nextId(
      base.schemas.map((each) => each.schemaId),
      0,
    );
  const fresh = {
    ...rest,
    schemaId,
    versionId: nextId(
      base.versions.map((each) => each.versionId),
      1,
    ),
  };
  const known = base.versions.find((each) => meaningOf(each) === meaningOf(fresh));
  const { versionId } = known ?? fresh;
  if (versionId === base.currentVersionId) return base;
  return {
    ...base,
    schemas: knownSchema ? base.schemas : [...base.schemas, { schemaId, fields, identifierFieldIds: [] }],
    versions: known ? base.versions : [...base.versions, fresh],
    currentVersionId: versionId,
    versionLog: [...base.versionLog, { timestampMs: rest.timestampMs, versionId }],
  };
}

/** The log starts after its last entry for a version that is gone. */
function withoutOldVersions(metadata: ViewMetadata): ViewMetadata {
  const size = metadata.properties.get(HISTORY_SIZE) ?? '10';
  if (!/^0*[1-9]\d*$/.test(size)) refuse(`View property ${HISTORY_SIZE} must be a number above 0, and not '${size}'.`);
  const newestFirst = metadata.versions.map(({ versionId }) => versionId).sort((a, b) => b - a);
  const kept = [...new Set([metadata.currentVersionId, ...newestFirst])].slice(0, Number(size));
  return {
    ...metadata,
    versions: metadata.versions.filter(({ versionId }) => kept.includes(versionId)),
    versionLog: metadata.versionLog.slice(
      metadata.versionLog.findLastIndex(({ versionId }) => !kept.includes(versionId)) + 1,
    ),
  };
}

function checkDialects(base: ViewMetadata, next: ViewMetadata): void {
  if (base.versions.length === 0 || booleanProperty(next.properties, DROP_DIALECT, false)) return;
  const dialectsOf = (metadata: ViewMetadata): string[] =>
    currentVersion(metadata).representations.map(({ dialect }) => dialect.toLowerCase());
  const lost = dialectsOf(base).filter((dialect) => !dialectsOf(next).includes(dialect));
  if (lost.length === 0) return;
  throw new BergyError('ANALYSIS', `Replacing the view would lose its SQL for ${lost.join(' and ')}.`, {
    hint: `To allow that, add TBLPROPERTIES ('${DROP_DIALECT}' = 'true').`,
  });
}

export function changedView(base: ViewMetadata, { version, location, set, remove }: ViewChange): ViewMetadata {
  const next = {
    ...(version ? withVersion(base, version) : base),
    location: location ?? base.location,
    properties: new Map([...base.properties, ...(set ?? [])].filter(([key]) => !remove?.includes(key))),
  };
  checkDialects(base, next);
  return withoutOldVersions(next);
}
