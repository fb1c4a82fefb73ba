// A small REST catalog and a bucket on loopback, whose requests a test can watch and spoil.
import { randomUUID } from 'node:crypto';
import { text as readText, buffer } from 'node:stream/consumers';
import { applyCommit } from '../../src/catalog/apply';
import { type JsonNode, parseJson, RawJson, stringifyJson } from '../../src/spec/json';
import { partitionSpecFromJson, sortOrderFromJson } from '../../src/spec/layout-json';
import { serializeTableMetadata } from '../../src/spec/metadata-json';
import { refFromJson, snapshotFromJson } from '../../src/spec/snapshot-json';
import { schemaFromJson } from '../../src/spec/type-json';
import { serveFiles } from './http';
import { openSession } from './session';

export interface Asked {
  method: string;
  url: string;
  headers: Record<string, any>;
  body: string;
}

/** A status and a body, or what to do in place of a reply. */
export type Answer = [status: number, body?: unknown] | 'drop' | 'hang';

export const failure = (status: number, type = 'RESTException', message = 'It failed'): Answer => [
  status,
  { error: { code: status, type, message } },
];

function fromJson(node: JsonNode): any {
  const read = {
    schema: (member) => schemaFromJson(member.value),
    spec: partitionSpecFromJson,
    'sort-order': sortOrderFromJson,
    snapshot: snapshotFromJson,
    updates: (member) => member.stringMap(),
    'snapshot-id': (member) => (member.value === null ? null : member.long()),
  };
  const camel = (key: string) => key.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  const members = node.entries().map(([key, member]) => [camel(key), read[key] ? read[key](member) : member.value]);
  return { ...Object.fromEntries(members), ...(node.optional('ref-name') && { ref: refFromJson(node) }) };
}

function stage(root: JsonNode, location: string) {
  const updates: any[] = [
    { action: 'assign-uuid', uuid: randomUUID() },
    { action: 'upgrade-format-version', formatVersion: 2 },
    { action: 'add-schema', schema: schemaFromJson(root.get('schema').value) },
    { action: 'set-current-schema', schemaId: -1 },
    { action: 'add-spec', spec: partitionSpecFromJson(root.get('partition-spec')) },
    { action: 'set-default-spec', specId: -1 },
    { action: 'add-sort-order', sortOrder: sortOrderFromJson(root.get('write-order')) },
    { action: 'set-default-sort-order', sortOrderId: -1 },
    { action: 'set-location', location },
  ];
  return applyCommit(undefined, { requirements: [], updates }, 0);
}

/** It has one namespace, `ns`. */
export async function serveRest() {
  const files = new Map<string, Uint8Array>();
  const stored: Omit<Asked, 'body'>[] = [];
  const bucket = await serveFiles(files, {
    intercept(request, response) {
      stored.push({ method: request.method!, url: request.url!, headers: request.headers });
      rest.onStored();
      const key = decodeURIComponent(request.url!);
      if (request.method === 'PUT') buffer(request).then((bytes) => files.set(key, bytes) && response.end());
      if (request.method === 'DELETE') response.writeHead(files.delete(key) ? 204 : 404).end();
      return request.method === 'PUT' || request.method === 'DELETE';
    },
  });

  const tables = new Map<string, any>();
  const loaded = ({ metadata, metadataLocation }: any): Answer => [
    200,
    { 'metadata-location': metadataLocation, metadata: new RawJson(serializeTableMetadata(metadata)), ...rest.grant },
  ];

  function commit(name: string, root: JsonNode): Answer {
    const [requirements, updates] = ['requirements', 'updates'].map((key) => root.get(key).items().map(fromJson));
    try {
      const metadata = applyCommit(tables.get(name), { requirements, updates }, 0);
      tables.set(name, { metadata, metadataLocation: `s3://b/elsewhere/metadata/${randomUUID()}.metadata.json` });
      return loaded(tables.get(name));
    } catch (error) {
      return failure(409, 'CommitFailedException', (error as Error).message);
    }
  }

  function route({ method, url, body }: Asked): Answer {
    const [first, namespace, below, name] = url.split('?')[0].split('/').slice(2).map(decodeURIComponent);
    const root = parseJson(body || '{}', 'request');
    if (first === 'config') return [200, { defaults: {}, overrides: {}, ...rest.config }];
    if (!namespace) return [200, { namespaces: [['ns']] }];
    if (namespace !== 'ns') return failure(404, 'NoSuchNamespaceException');
    if (!below) return [200, { namespace: ['ns'] }];
    if (!name && method === 'POST') return loaded({ metadata: stage(root, `s3://b/${root.get('name').string()}`) });
    if (!name) return [200, { identifiers: [...tables.keys()].map((each) => ({ namespace: ['ns'], name: each })) }];
    if (method === 'POST') return commit(name, root);
    if (!tables.has(name)) return failure(404, 'NoSuchTableException');
    if (method === 'DELETE') tables.delete(name);
    return method === 'GET' ? loaded(tables.get(name)) : [204];
  }

  const server = await serveFiles(new Map(), {
    intercept(request, response) {
      readText(request).then(async (body) => {
        const asked = { method: request.method!, url: request.url!, headers: request.headers, body };
        rest.asked.push(asked);
        const answer = (await rest.intercept(asked, () => route(asked))) || route(asked);
        if (answer === 'drop') request.socket.destroy();
        else if (answer !== 'hang') response.writeHead(answer[0]).end(answer[1] ? stringifyJson(answer[1]) : '');
      });
      return true;
    },
  });

  const rest = {
    url: server.url,
    close: server.close,
    bucketUrl: bucket.url,
    files,
    stored,
    onStored: () => {},
    asked: [] as Asked[],
    /** Added to the configuration, and to each table that is loaded. */
    config: {} as object,
    grant: {} as object,
    /** May answer in the catalog's place. `apply` lets the catalog act, and gives its answer. */
    intercept: (() => undefined) as (asked: Asked, apply: () => Answer) => any,
    statement(properties: Record<string, string> = {}) {
      const all = {
        type: 'rest',
        uri: server.url,
        's3.endpoint': bucket.url,
        's3.path-style-access': 'true',
        'read-only': 'false',
        ...properties,
      };
      const given = Object.entries(all).filter(([, value]) => value !== undefined);
      return `CREATE CATALOG r WITH (${given.map(([key, value]) => `'${key}' = '${value}'`)})`;
    },
    /** A session in which this is the catalog `r`. */
    async open(properties?: Record<string, string>) {
      const db = openSession();
      await db.sql(rest.statement(properties));
      return db;
    },
  };
  return rest;
}
