// What a backup says of itself. docs/storage.md describes it. A stranger may have made it, so all of it is checked.
import {
  checkLayoutVersion,
  LAYOUT_VERSION,
  type NamespaceRecord,
  type TableRecord,
} from '../../catalog/local/directory';
import type { Entry } from '../../catalog/local/entries';
import { checkName, partsOf } from '../../catalog/names';
import type { Access, Fork, TableIdentifier } from '../../catalog/table';
import { entryName } from '../../io/segments';
import { BergyError, hasCode } from '../../spec/errors';
import { type JsonNode, parseJson } from '../../spec/json';

export const INDEX_PATH = 'bergy-backup.json';

export interface BackedUp extends Entry {
  /** Below the warehouse's root. */
  readonly files: readonly string[];
  /** It lacked a file already when it was backed up. */
  readonly damaged?: boolean;
}

export interface BackupIndex {
  readonly warehouse: string;
  readonly namespaces: readonly NamespaceRecord[];
  readonly entries: readonly BackedUp[];
}

/** The zip's entry for a file below the warehouse's root. */
export function zipPathOf(path: string): string {
  return `files/${path.split('/').map(entryName).join('/')}`;
}

export function encodeIndex(index: BackupIndex): Uint8Array {
  return new TextEncoder().encode(JSON.stringify({ layoutVersion: LAYOUT_VERSION, ...index }));
}

function texts(node: JsonNode): string[] {
  return node.items().map((item) => item.string());
}

function pairs(node: JsonNode): [string, string][] {
  return node.items().map((item) => {
    const pair = texts(item);
    if (pair.length !== 2) throw item.expected('a key and a value');
    return pair as [string, string];
  });
}

function member<T>(node: JsonNode, key: string, read: (node: JsonNode) => T): T | undefined {
  const found = node.optional(key);
  return found && read(found);
}

function checkedName(node: JsonNode, parts: readonly string[]): void {
  try {
    checkName(parts);
  } catch (error) {
    throw hasCode(error, 'ANALYSIS') ? node.expected('a valid name') : error;
  }
}

function identifierOf(node: JsonNode): TableIdentifier {
  const identifier = { namespace: texts(node.get('namespace')), name: node.get('name').string() };
  checkedName(node, partsOf(identifier));
  return identifier;
}

function accessOf(node: JsonNode): Access {
  const [source, hasSecrets] = [node.get('source').string(), node.get('hasSecrets').boolean()];
  return { source, properties: pairs(node.get('properties')), hasSecrets };
}

function forkOf(node: JsonNode): Fork {
  const origin = node.get('origin');
  return {
    home: node.get('home').string(),
    inheritedHomes: texts(node.get('inheritedHomes')),
    ancestors: texts(node.get('ancestors')),
    origin: {
      metadataLocation: origin.get('metadataLocation').string(),
      location: origin.get('location').string(),
      pathMap: member(origin, 'pathMap', pairs),
    },
    lender: member(node, 'lender', (lender) => ({
      catalog: lender.get('catalog').string(),
      identifier: identifierOf(lender.get('identifier')),
      uuid: lender.optional('uuid')?.string(),
    })),
    access: member(node, 'access', accessOf),
  };
}

function recordOf(node: JsonNode): TableRecord {
  return {
    kind: node.optional('kind')?.oneOf(['hive', 'view']),
    identifier: identifierOf(node.get('identifier')),
    id: node.get('id').string(),
    source: node.optional('source')?.string(),
    pathMap: member(node, 'pathMap', pairs),
    foundBy: node.optional('foundBy')?.oneOf(['url', 'version-hint', 'listing', 'probing']),
    access: member(node, 'access', accessOf),
    fork: member(node, 'fork', forkOf),
  };
}

function pathOf(node: JsonNode): string {
  if (/^\/|(^|\/)\.\.?(\/|$)|\/$|^$/.test(node.string())) throw node.invalid('leads out of the warehouse');
  return node.string();
}

function namespaceOf(node: JsonNode): NamespaceRecord {
  const namespace = texts(node.get('namespace'));
  if (namespace.length === 0) throw node.expected('a namespace with a name');
  checkedName(node, namespace);
  return { namespace, properties: pairs(node.get('properties')) };
}

/** `name` is the zip's, and `warehouse` the id of the one that it is to go into. */
export function decodeIndex(bytes: Uint8Array, name: string, warehouse: string): BackupIndex {
  const root = parseJson(new TextDecoder().decode(bytes), `index of the backup ${name}`);
  checkLayoutVersion(root.get('layoutVersion').int(), `The backup ${name}`);
  if (root.get('warehouse').string() !== warehouse)
    throw new BergyError('UNSUPPORTED', `The backup ${name} is not of the warehouse '${warehouse}'.`);
  const ids = new Set<string>();
  const entryOf = (node: JsonNode): BackedUp => {
    const record = recordOf(node.get('record'));
    if (ids.size === ids.add(record.id).size) throw node.invalid('has the id of an earlier entry');
    const [pointer, damaged] = [node.optional('pointer')?.string(), node.optional('damaged')?.boolean()];
    return { record, pointer, damaged, files: node.get('files').items().map(pathOf) };
  };
  return {
    warehouse,
    namespaces: root.get('namespaces').items().map(namespaceOf),
    entries: root.get('entries').items().map(entryOf),
  };
}
