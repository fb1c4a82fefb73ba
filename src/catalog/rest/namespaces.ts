// The namespaces of a REST catalog, and how it spells a name that was given in another case.
import { hasCode } from '../../spec/errors';
import type { JsonNode } from '../../spec/json';
import type { Properties } from '../../spec/model';
import type { NamespaceInfo, PropertyChanges, TableListing } from '../catalog';
import * as names from '../names';
import type { Namespace, TableIdentifier } from '../table';
import type { RestClient } from './client';

type Kind = 'tables' | 'views';

function namespaceFromJson(node: JsonNode): Namespace {
  return node.items().map((part) => part.string());
}

/** A user may be allowed to load what they may not list. */
function orNothing<T>(listing: Promise<T[]>): Promise<T[]> {
  return listing.catch((error: unknown) =>
    hasCode(error, 'NOT_FOUND', 'ACCESS_DENIED', 'ANALYSIS', 'UNSUPPORTED') ? [] : Promise.reject(error),
  );
}

export class RestNamespaces {
  protected readonly client: RestClient;

  constructor(client: RestClient) {
    this.client = client;
  }

  listNamespaces(parent: Namespace = []): Promise<Namespace[]> {
    return parent.length === 0 ? this.#children(parent) : this.inNamespace(parent, (each) => this.#children(each));
  }

  loadNamespace(wanted: Namespace): Promise<NamespaceInfo> {
    return this.inNamespace(wanted, async (namespace) =>
      this.client.read(await this.client.ask({ url: this.client.namespaceUrl(namespace) }), (root) => ({
        namespace,
        properties: root.optional('properties')?.stringMap() ?? new Map(),
      })),
    );
  }

  async createNamespace(namespace: Namespace, properties: Properties = new Map()): Promise<void> {
    names.checkName(namespace);
    // A name that no URL can hold could never be used.
    this.client.encodeNamespace(namespace);
    const request = { url: this.client.url('namespaces'), body: { namespace, properties } };
    let reply = await this.client.change(request);
    if (reply.status === 404 && namespace.length > 1) {
      await this.createNamespace(namespace.slice(0, -1));
      reply = await this.client.change(request);
    }
    if (reply.status === 409) throw names.namespaceExistsAlready(namespace);
    this.client.check(reply);
  }

  updateNamespace(wanted: Namespace, { set = new Map(), remove = [] }: PropertyChanges): Promise<void> {
    return this.inNamespace(wanted, async (namespace) => {
      const url = `${this.client.namespaceUrl(namespace)}/properties`;
      this.client.check(await this.client.change({ url, body: { updates: set, removals: remove } }));
    });
  }

  dropNamespace(wanted: Namespace): Promise<void> {
    return this.inNamespace(wanted, async (namespace) => {
      this.client.check(await this.client.change({ method: 'DELETE', url: this.client.namespaceUrl(namespace) }));
    });
  }

  async listTables(wanted: Namespace): Promise<TableListing[]> {
    const tables = await this.inNamespace(wanted, (namespace) => this.identifiers(namespace, 'tables'));
    return tables.map((identifier) => ({ identifier }));
  }

  /** Does `work` with the name as given, and if that is not found, as the catalog spells it. */
  protected async inNamespace<T>(wanted: Namespace, work: (namespace: Namespace) => Promise<T>): Promise<T> {
    if (wanted.length === 0) throw names.noSuchNamespace(wanted, []);
    try {
      return await work(wanted);
    } catch (error) {
      if (!hasCode(error, 'NOT_FOUND')) throw error;
      const { found, known } = await this.#spell(wanted);
      if (!found) throw names.noSuchNamespace(wanted, known);
      if (names.startsWith(found, wanted)) throw error;
      return work(found);
    }
  }

  /** The tables or views of the namespace that is spelled like this one. */
  protected async around(wanted: Namespace, kind: Kind): Promise<TableIdentifier[]> {
    const { found } = await this.#spell(wanted);
    return found?.length ? orNothing(this.identifiers(found, kind)) : [];
  }

  async #spell(wanted: Namespace): Promise<{ found?: Namespace; known: Namespace[] }> {
    let found: Namespace | undefined = [];
    let known: Namespace[] = [];
    for (const part of wanted) {
      known = await orNothing(this.#children(found));
      found = names.findByName(known, (each) => each, [...found, part]);
      if (!found) break;
    }
    return { found, known };
  }

  async #children(parent: Namespace): Promise<Namespace[]> {
    const query = parent.length === 0 ? '' : `?parent=${this.client.encodeNamespace(parent)}`;
    const all = await this.client.list(this.client.url(`namespaces${query}`), 'namespaces', namespaceFromJson);
    // A catalog without nesting may ignore `parent`.
    return all.filter((namespace) => names.isChild(namespace, parent));
  }

  protected identifiers(namespace: Namespace, kind: Kind): Promise<TableIdentifier[]> {
    return this.client.list(`${this.client.namespaceUrl(namespace)}/${kind}`, 'identifiers', (node) => ({
      namespace: namespaceFromJson(node.get('namespace')),
      name: node.get('name').string(),
    }));
  }
}
