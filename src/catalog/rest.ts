// A catalog behind Iceberg's REST protocol. The server applies each commit, and writes the metadata files.
import type { IoContext } from '../io/file-io';
import { tablePaths } from '../io/resolver';
import type { Job } from '../runtime/job';
import type { RequestLog } from '../runtime/request-log';
import { splitToken } from '../spec/url-secrets';
import { BergyError, hasCode } from '../spec/errors';
import type { JsonNode } from '../spec/json';
import { tableMetadataFromJson } from '../spec/metadata-json';
import type { Properties } from '../spec/model';
import { type Catalog, type Registration, REMOTE_RETRIES, type RetryPolicy, type TableDefinition } from './catalog';
import { newTableMetadata } from './definition';
import * as names from './names';
import { booleanProperty, withoutTrailingSlash } from './properties';
import { DELEGATION, grantFromJson, type OpenStore, TableAccess } from './rest/access';
import { isOk, isRefusal, RestClient, type RestReply } from './rest/client';
import { commitToJson, creationToJson } from './rest/commit-json';
import { hasLanded } from './rest/landed';
import { RestNamespaces } from './rest/namespaces';
import { RestViews } from './rest/views';
import type { WireOptions } from './rest/wire';
import type { Table, TableIdentifier } from './table';
import type { TableCommit } from './updates';
import type { ViewCatalog } from './views';

export interface RestCatalogOptions extends WireOptions {
  readonly name: string;
  readonly properties: Properties;
  readonly openStore: OpenStore;
}

/** The waits before each look for a commit that got no answer, and that the server may still be working on. */
const CHECK_WAITS_MS = [0, 500, 2000];

export class RestCatalog extends RestNamespaces implements Catalog {
  readonly name: string;
  readonly retryPolicy: RetryPolicy = REMOTE_RETRIES;
  readonly views?: ViewCatalog;
  readonly #openStore: OpenStore;
  /** By table UUID. */
  readonly #access = new Map<string | undefined, TableAccess>();

  private constructor(client: RestClient, { name, openStore }: RestCatalogOptions) {
    super(client);
    this.name = name;
    this.#openStore = openStore;
    // As in Java, a server that lists no endpoints has views only if the user says so.
    const listsViews = client.offers('GET /v1/{prefix}/namespaces/{namespace}/views');
    if (listsViews || booleanProperty(client.properties, 'view-endpoints-supported', false))
      this.views = new RestViews(client);
  }

  static async connect(options: RestCatalogOptions, context: IoContext): Promise<RestCatalog> {
    return new RestCatalog(await RestClient.connect(options.properties, options, context), options);
  }

  logTo(log: RequestLog | undefined): void {
    this.client.log = log;
  }

  async tableExists(wanted: TableIdentifier): Promise<boolean> {
    const method = this.client.offers('HEAD /v1/{prefix}/namespaces/{namespace}/tables/{table}') ? 'HEAD' : 'GET';
    try {
      await this.#onTable(wanted, (identifier) => this.client.ask({ method, url: this.client.tableUrl(identifier) }));
      return true;
    } catch (error) {
      if (hasCode(error, 'NOT_FOUND')) return false;
      throw error;
    }
  }

  async loadTable(wanted: TableIdentifier, job: Job): Promise<Table> {
    return this.#granted(...(await this.#onTable(wanted, (identifier) => this.#load(identifier, job))));
  }

  refreshTable(identifier: TableIdentifier, job: Job): Promise<Table> {
    return this.loadTable(identifier, job);
  }

  async registerTable({ namespace: wanted, name }: TableIdentifier, registration: Registration): Promise<Table> {
    if (registration.pathMap?.size) throw new BergyError('UNSUPPORTED', 'A REST catalog cannot keep a path_map.');
    if (registration.properties?.size || splitToken(registration.source)[1] !== undefined) {
      throw new BergyError('UNSUPPORTED', "A REST catalog reads a table's files with its own credentials.", {
        hint: 'Leave out io_properties, and any token in the URL.',
      });
    }
    return this.inNamespace(wanted, async (namespace) => {
      const body = { name, 'metadata-location': registration.source };
      const url = `${this.client.namespaceUrl(namespace)}/register`;
      return this.#created({ namespace, name }, await this.client.change({ url, body, headers: DELEGATION }));
    });
  }

  async renameTable(from: TableIdentifier, to: TableIdentifier): Promise<void> {
    const [source] = await this.#onTable(from, (identifier) => this.#load(identifier));
    await this.inNamespace(to.namespace, async (namespace) => {
      const body = { source, destination: { namespace, name: to.name } };
      const reply = await this.client.change({ url: this.client.url('tables/rename'), body });
      if (reply.status === 409) throw names.tableExistsAlready(to);
      this.client.check(reply);
    });
  }

  async dropTable(wanted: TableIdentifier): Promise<void> {
    await this.#onTable(wanted, (identifier) =>
      this.client.change({ method: 'DELETE', url: `${this.client.tableUrl(identifier)}?purgeRequested=false` }),
    );
  }

  stageCreate({ namespace: wanted, name }: TableIdentifier, definition: TableDefinition, job: Job): Promise<Table> {
    const identity = { uuid: job.ids.uuid(), location: definition.location ?? '', nowMs: job.clock.now() };
    const body = creationToJson(name, newTableMetadata(definition, identity));
    return this.inNamespace(wanted, async (namespace) => {
      const identifier = { namespace, name };
      if (await this.tableExists(identifier)) throw names.tableExistsAlready(identifier);
      const url = `${this.client.namespaceUrl(namespace)}/tables`;
      const reply = await this.client.ask({ method: 'POST', url, body, headers: DELEGATION }, job);
      return { ...this.#created(identifier, reply), metadataLocation: '' };
    });
  }

  async commitTable(base: Table, commit: TableCommit, job: Job): Promise<Table> {
    const { client } = this;
    const { identifier } = base;
    const access = this.#access.get(base.metadata.tableUuid);
    const location = client.tableUrl(identifier);
    const reply = await client.tell({ url: location, body: commitToJson(identifier, commit), token: access?.token });
    if (reply && isOk(reply)) {
      try {
        return client.read(reply, (root) => this.#table(identifier, root, access));
      } catch {
        // Whatever is wrong with the reply, the commit must not be taken for one that failed.
      }
    }
    // Older servers report a race that was lost to another branch as a bad request.
    const isLost = reply?.status === 409 || (reply?.status === 400 && /sequence number/i.test(reply.text));
    if (reply && isRefusal(reply) && !isLost) throw client.errorOf(reply);

    for (const waitMs of CHECK_WAITS_MS) {
      if (waitMs > 0) await job.clock.sleep(waitMs);
      const latest = await this.#reload(identifier, job);
      if (typeof latest === 'object' && hasLanded(base, commit, latest)) return latest;
      // A conflict may answer a duplicate of a request that landed, so only the table shows that it is one.
      if (isLost && latest !== 'unknown') throw new BergyError('COMMIT_CONFLICT', client.faultOf(reply), { location });
    }
    throw new BergyError('COMMIT_UNKNOWN', `The commit may or may not have happened. ${client.faultOf(reply)}`, {
      location,
      hint: "No file was deleted. Look at the table's snapshots before running the statement again.",
    });
  }

  async #reload(identifier: TableIdentifier, job: Job): Promise<Table | 'missing' | 'unknown'> {
    try {
      const reply = await this.#load(identifier, job);
      return reply.status === 404 ? 'missing' : this.#granted(identifier, reply);
    } catch {
      return 'unknown';
    }
  }

  #load(identifier: TableIdentifier, job?: Job): Promise<RestReply> {
    return this.client.ask({ url: this.client.tableUrl(identifier), headers: DELEGATION }, job);
  }

  /** Sends a request about a table, and after a 404 again for the name as the catalog spells it. */
  async #onTable(
    wanted: TableIdentifier,
    send: (identifier: TableIdentifier) => Promise<RestReply>,
  ): Promise<[TableIdentifier, RestReply]> {
    if (wanted.namespace.length === 0) throw names.noSuchTable(wanted, []);
    let [identifier, reply] = [wanted, await send(wanted)];
    if (reply.status === 404) {
      const known = await this.around(wanted.namespace, 'tables');
      const found = names.findByName(known, names.partsOf, names.partsOf(wanted));
      if (!found) {
        const lacksNamespace = this.client.reasonOf(reply).type === 'NoSuchNamespaceException' && known.length === 0;
        throw lacksNamespace ? names.noSuchNamespace(wanted.namespace, []) : names.noSuchTable(wanted, known);
      }
      [identifier, reply] = [found, await send(found)];
    }
    this.client.check(reply);
    return [identifier, reply];
  }

  #created(identifier: TableIdentifier, reply: RestReply): Table {
    if (reply.status === 409) throw names.tableExistsAlready(identifier);
    return this.#granted(identifier, reply);
  }

  #granted(identifier: TableIdentifier, reply: RestReply): Table {
    return this.client.read(reply, (root) => {
      const grant = grantFromJson(root);
      if (grant.config.get('scan-planning-mode')?.toLowerCase() === 'server') {
        throw new BergyError('UNSUPPORTED', 'The catalog requires server-side scan planning, which Bergy lacks.');
      }
      const uuid = root.get('metadata').optional('table-uuid')?.string();
      const known = uuid === undefined ? undefined : this.#access.get(uuid);
      known?.update(identifier, grant);
      const access = known ?? new TableAccess(this.client, identifier, grant, this.#openStore);
      if (uuid !== undefined) this.#access.set(uuid, access);
      return this.#table(identifier, root, access);
    });
  }

  #table(identifier: TableIdentifier, root: JsonNode, access: TableAccess | undefined): Table {
    const metadata = tableMetadataFromJson(root.get('metadata'));
    const metadataLocation = root.optional('metadata-location')?.string() ?? '';
    const { location } = metadata;
    // A catalog's paths are true wherever its metadata file lies, so nothing is mapped onto that file's folder.
    const origin = { location, metadataLocation: `${withoutTrailingSlash(location)}/metadata/` };
    const store = access?.store ?? this.#openStore(this.client.properties, {});
    return { identifier, metadata, metadataLocation, readOnly: false, origin, ...tablePaths(store, origin, metadata) };
  }
}
