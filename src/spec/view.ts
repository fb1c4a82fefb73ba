// The metadata of an Iceberg view, and its JSON.
import { BergyError } from './errors';
import type { JsonNode } from './json';
import type { Properties } from './model';
import { schemaFromJson, schemaToJson } from './type-json';
import type { Schema } from './types';

export interface SqlRepresentation {
  readonly dialect: string;
  readonly sql: string;
}

export interface ViewVersion {
  readonly versionId: number;
  readonly schemaId: number;
  readonly timestampMs: number;
  readonly summary: Properties;
  /** Those of type `sql`, the only one that the spec defines. */
  readonly representations: readonly SqlRepresentation[];
  /** Absent for the catalog that holds the view. */
  readonly defaultCatalog?: string;
  readonly defaultNamespace: readonly string[];
}

export interface ViewMetadata {
  readonly viewUuid: string;
  readonly location: string;
  readonly schemas: readonly Schema[];
  readonly currentVersionId: number;
  readonly versions: readonly ViewVersion[];
  readonly versionLog: readonly { readonly timestampMs: number; readonly versionId: number }[];
  readonly properties: Properties;
}

export function currentVersion({ versions, currentVersionId }: ViewMetadata): ViewVersion {
  return versions.find(({ versionId }) => versionId === currentVersionId)!;
}

export function viewSchema(metadata: ViewMetadata): Schema {
  return metadata.schemas.find(({ schemaId }) => schemaId === currentVersion(metadata).schemaId)!;
}

function versionFromJson(node: JsonNode): ViewVersion {
  return {
    versionId: node.get('version-id').int(),
    schemaId: node.get('schema-id').int(),
    timestampMs: node.get('timestamp-ms').int(),
    summary: node.optional('summary')?.stringMap() ?? new Map(),
    representations: node
      .get('representations')
      .items()
      .filter((each) => each.get('type').string().toLowerCase() === 'sql')
      .map((each) => ({ dialect: each.get('dialect').string(), sql: each.get('sql').string() })),
    defaultCatalog: node.optional('default-catalog')?.string(),
    defaultNamespace: node
      .get('default-namespace')
      .items()
      .map((part) => part.string()),
  };
}

export function viewMetadataFromJson(root: JsonNode): ViewMetadata {
  const formatVersion = root.get('format-version').int();
  if (formatVersion !== 1)
    throw new BergyError('UNSUPPORTED', `The view has format version ${formatVersion}, and Bergy reads version 1.`);
  const metadata: ViewMetadata = {
    viewUuid: root.get('view-uuid').string(),
    location: root.get('location').string(),
    schemas: root.get('schemas').items().map(schemaFromJson),
    currentVersionId: root.get('current-version-id').int(),
    versions: root.get('versions').items().map(versionFromJson),
    versionLog: root
      .get('version-log')
      .items()
      .map((entry) => ({ timestampMs: entry.get('timestamp-ms').int(), versionId: entry.get('version-id').int() })),
    properties: root.optional('properties')?.stringMap() ?? new Map(),
  };
  if (!currentVersion(metadata)) throw root.get('current-version-id').invalid('names no version');
  if (!viewSchema(metadata)) throw root.get('schemas').invalid("lacks the current version's schema");
  return metadata;
}

export function viewVersionToJson(version: ViewVersion): object {
  return {
    'version-id': version.versionId,
    'timestamp-ms': version.timestampMs,
    'schema-id': version.schemaId,
    summary: version.summary,
    'default-catalog': version.defaultCatalog,
    'default-namespace': version.defaultNamespace,
    representations: version.representations.map(({ sql, dialect }) => ({ type: 'sql', sql, dialect })),
  };
}

export function viewMetadataToJson(metadata: ViewMetadata): object {
  return {
    'view-uuid': metadata.viewUuid,
    'format-version': 1,
    location: metadata.location,
    properties: metadata.properties,
    schemas: metadata.schemas.map(schemaToJson),
    'current-version-id': metadata.currentVersionId,
    versions: metadata.versions.map(viewVersionToJson),
    'version-log': metadata.versionLog.map((entry) => ({
      'timestamp-ms': entry.timestampMs,
      'version-id': entry.versionId,
    })),
  };
}
