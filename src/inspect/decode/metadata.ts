// A metadata file as annotated lines.
import { metadataText } from '../../catalog/metadata-file';
import { fileNameOf } from '../../catalog/versions';
import type { Job } from '../../runtime/job';
import type { ErrorData } from '../../spec/errors';
import { parseJson } from '../../spec/json';
import { currentSnapshot } from '../../spec/metadata';
import { parseTableMetadata } from '../../spec/metadata-json';
import type { TableMetadata } from '../../spec/model';
import type { DecodedField, JsonLine, LineOptions, LinePage } from '../api/files';
import { faultOf } from '../faults';
import { refChanges, snapshotChanges } from '../graph/changes';
import { definitionChanges } from '../history/definition';
import { briefOf, briefText } from '../history/lineage';
import { fileRef, type Subject } from '../subject';
import { formatCount, plural } from '../../spec/amounts';
import { columnName, instantText } from '../wording';
import { explainMetadataKey } from './explanations';
import { jsonLines, type Annotate } from './json-lines';

const NAMED_SNAPSHOTS = 3;

export interface MetadataDocument {
  readonly json: unknown;
  /** JSON that is not valid table metadata can still be shown, with this error. */
  readonly metadata?: TableMetadata;
  readonly error?: ErrorData;
}

export async function parseDocument(bytes: Uint8Array, location: string): Promise<MetadataDocument> {
  const text = await metadataText(bytes, location);
  const json = parseJson(text, `metadata file ${fileNameOf(location)}`).value;
  try {
    return { json, metadata: parseTableMetadata(text, location) };
  } catch (error) {
    return { json, error: faultOf(error, location) };
  }
}

export function metadataHeader(metadata: TableMetadata): DecodedField[] {
  const current = currentSnapshot(metadata);
  const facts = {
    'format-version': String(metadata.formatVersion),
    'last-updated-ms': instantText(metadata.lastUpdatedMs),
    'current-snapshot-id': current ? `${current.snapshotId} (${briefOf(metadata, current.snapshotId).label})` : null,
    snapshots: formatCount(metadata.snapshots.length),
  };
  return Object.entries(facts).map(([name, value]) => ({ name, value, explanation: explainMetadataKey([name]) }));
}

function annotator(metadata: TableMetadata | undefined, table: Subject | undefined): Annotate {
  const asId = (value: unknown): bigint | undefined =>
    typeof value === 'bigint' || Number.isInteger(value) ? BigInt(value as number) : undefined;
  const more = (key: string, value: unknown, holder: Record<string, unknown>): Partial<JsonLine> => {
    const id = asId(value);
    if (typeof value === 'string' && table) {
      if (key === 'metadata-file') return { link: fileRef(table, 'metadata', value) };
      if (key === 'statistics-path') return { link: fileRef(table, 'statistics', value, asId(holder['snapshot-id'])) };
      if (key === 'manifest-list') return { link: fileRef(table, 'manifest-list', value, asId(holder['snapshot-id'])) };
    }
    if (id === undefined) return {};
    if (key === 'timestamp-ms' || key === 'last-updated-ms') return { reading: instantText(Number(id)) };
    if (metadata && key === 'source-id') return { reading: columnName(metadata, Number(id)) };
    return metadata && key.endsWith('snapshot-id')
      ? { reading: id === -1n ? 'none' : briefOf(metadata, id).label }
      : {};
  };
  return (path, value, holder) => ({
    explanation: explainMetadataKey(path),
    ...more(path[path.length - 1], value, holder),
  });
}

function changesInWords(before: TableMetadata, after: TableMetadata): string[] {
  const { added, dropped } = snapshotChanges(before, after);
  const snapshots = (
    [
      [added, 'added'],
      [dropped, 'removed'],
    ] as const
  ).flatMap(([briefs, verb]) =>
    briefs.length > NAMED_SNAPSHOTS
      ? `${plural(briefs.length, 'snapshot')} were ${verb}`
      : briefs.map((brief) => `snapshot ${briefText(brief)} was ${verb}`),
  );
  const refs = refChanges(before, after).map(({ name, type, from, to }) => {
    if (from && to) return `the ${type} ${name} moved from ${from.label} to ${to.label}`;
    return `the ${type} ${name} was ${to ? `created at ${to.label}` : 'dropped'}`;
  });
  return [...definitionChanges(before, after), ...snapshots, ...refs];
}

/** All the lines, for the caller to page through. A loose file has no other version to be compared with. */
export async function metadataLines(
  { json, metadata }: MetadataDocument,
  table: Subject | undefined,
  { against, onlyChanges = false }: LineOptions,
  job: Job,
): Promise<LinePage> {
  const path = against === 'previous' ? metadata?.metadataLog.at(-1)?.metadataFile : against?.path;
  let other: MetadataDocument | undefined;
  let againstError: ErrorData | undefined;
  try {
    if (table && path !== undefined) other = await parseDocument(await table.io.read(path, job), table.resolve(path));
  } catch (error) {
    againstError = faultOf(error, path);
  }
  const items = jsonLines(json, other?.json, onlyChanges, annotator(metadata, table));
  return {
    items,
    total: items.length,
    against: table && path !== undefined ? fileRef(table, 'metadata', path) : undefined,
    againstError,
    changes: metadata && other?.metadata ? changesInWords(other.metadata, metadata) : [],
  };
}
