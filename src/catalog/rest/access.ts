// The way to one table's files: the credentials that the catalog vends for it, or the catalog's signer.
import type { FileIO } from '../../io/file-io';
import type { WireRequest } from '../../io/http/transport';
import type { RemoteOptions } from '../../io/remote';
import { overlayProperties } from '../../io/stores/settings';
import { BergyError } from '../../spec/errors';
import type { JsonNode } from '../../spec/json';
import type { Properties } from '../../spec/model';
import { booleanProperty } from '../properties';
import type { TableIdentifier } from '../table';
import { RENEWAL_MARGIN_MS } from './auth';
import type { RestClient } from './client';

export type OpenStore = (properties: Properties, hooks: Pick<RemoteOptions, 'credentials' | 'sign'>) => FileIO;

export const DELEGATION = { 'x-iceberg-access-delegation': 'vended-credentials,remote-signing' };

/** What a reply says about reaching the table's files. */
export interface Grant {
  readonly config: Properties;
  /** The longest prefix comes first. */
  readonly credentials: readonly { readonly prefix: string; readonly config: Properties }[];
  readonly signing?: { readonly properties?: Properties; readonly headers: Record<string, string> };
}

/** Credentials that are vended with little life left are not asked for again at every request. */
const SHORTEST_RENEWAL_MS = 10_000;

function headersFromJson(node: JsonNode | undefined): Record<string, string> {
  const joined = (values: JsonNode): string =>
    values
      .items()
      .map((value) => value.string())
      .join(', ');
  return Object.fromEntries((node?.entries() ?? []).map(([name, values]) => [name.toLowerCase(), joined(values)]));
}

export function grantFromJson(root: JsonNode): Grant {
  const signing = root.optional('remote-signing-config');
  return {
    config: root.optional('config')?.stringMap() ?? new Map(),
    credentials: (root.optional('storage-credentials')?.items() ?? [])
      .map((each) => ({ prefix: each.get('prefix').string(), config: each.get('config').stringMap() }))
      .sort((a, b) => b.prefix.length - a.prefix.length),
    signing: signing && {
      properties: signing.optional('properties')?.stringMap(),
      headers: headersFromJson(signing.optional('headers')),
    },
  };
}

function expiryOf(properties: Properties): number {
  const times = [...properties].filter(([key]) => /token-expires-at(-ms)?(\.|$)/.test(key));
  return Math.min(...times.map(([, value]) => Number(value) || Infinity));
}

/** It outlives any one version of the table, so a scan that is under way gets renewed credentials too. */
export class TableAccess {
  readonly store: FileIO;
  readonly #client: RestClient;
  #identifier: TableIdentifier;
  #grant: Grant;
  #grantedAtMs: number = 0;
  #renewal: Promise<void> | undefined;

  constructor(client: RestClient, identifier: TableIdentifier, grant: Grant, openStore: OpenStore) {
    this.#client = client;
    this.#identifier = identifier;
    this.#grant = grant;
    this.update(identifier, grant);
    const signsRemotely = grant.signing || booleanProperty(this.#settings(), 's3.remote-signing-enabled', false);
    this.store = openStore(client.properties, {
      credentials: (location) => this.#credentials(location),
      sign: signsRemotely ? (request, { region }) => this.#sign(request, region) : undefined,
    });
  }

  get token(): string | undefined {
    return this.#grant.config.get('token');
  }

  update(identifier: TableIdentifier, grant: Grant): void {
    [this.#identifier, this.#grant, this.#grantedAtMs] = [identifier, grant, this.#client.clock.now()];
    for (const { config } of [grant, ...grant.credentials]) this.#client.secrets.addAll(config);
  }

  #settings(): Properties {
    return new Map([...this.#client.properties, ...this.#grant.config]);
  }

  #vended(location: string): Properties {
    const { config, credentials } = this.#grant;
    const spellings = [location, location.replace(/^s3[an]:/, 's3:')];
    const best = credentials.find(({ prefix }) => spellings.some((each) => each.startsWith(prefix)));
    return best ? overlayProperties(config, best.config) : config;
  }

  async #credentials(location: string): Promise<Properties> {
    const [nowMs, expiryMs] = [this.#client.clock.now(), expiryOf(this.#vended(location))];
    if (nowMs >= Math.max(expiryMs - RENEWAL_MARGIN_MS, this.#grantedAtMs + SHORTEST_RENEWAL_MS)) {
      this.#renewal ??= this.#renew().finally(() => (this.#renewal = undefined));
      await this.#renewal.catch((error: unknown) => {
        if (nowMs >= expiryMs) throw error;
        this.#grantedAtMs = nowMs;
      });
    }
    return this.#vended(location);
  }

  async #renew(): Promise<void> {
    const client = this.#client;
    const table = client.tableUrl(this.#identifier);
    const isOffered = client.offers('GET /v1/{prefix}/namespaces/{namespace}/tables/{table}/credentials');
    const named = this.#settings().get('client.refresh-credentials-endpoint');
    const endpoint = named === undefined ? (isOffered ? `${table}/credentials` : undefined) : client.resolve(named);
    const reply = await client.ask({ url: endpoint ?? table, headers: DELEGATION, token: this.token });
    const grant = client.read(reply, grantFromJson);
    this.update(this.#identifier, endpoint ? { ...this.#grant, credentials: grant.credentials } : grant);
  }

  async #sign(request: WireRequest, region: string): Promise<WireRequest> {
    const client = this.#client;
    const settings = this.#settings();
    const setting = (name: string): string | undefined => settings.get(name) ?? settings.get(`s3.${name}`);
    const endpoint = setting('signer.endpoint') ?? (settings.has('s3.signer.uri') ? 'v1/aws/s3/sign' : undefined);
    const url = endpoint
      ? client.resolve(endpoint, setting('signer.uri'))
      : `${client.tableUrl(this.#identifier)}/sign`;
    const { signing } = this.#grant;
    // A signer would cover `Range`, which a cache on the way may change.
    const headers = Object.entries(request.headers).filter(([name]) => name.toLowerCase() !== 'range');
    const body = {
      region,
      uri: request.url,
      method: request.method,
      headers: new Map(headers.map(([name, value]) => [name, [value]])),
      properties: signing?.properties,
    };
    const reply = await client.ask({ method: 'POST', url, body, headers: signing?.headers, token: this.token });
    if (reply.status === 404) {
      // As `NOT_FOUND` it would pass for a missing file.
      throw new BergyError('NETWORK', `A request was not signed. ${client.faultOf(reply)}`, { location: url });
    }
    return client.read(reply, (root) => {
      const own = Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]);
      const signed = { ...Object.fromEntries(own), ...headersFromJson(root.get('headers')) };
      delete signed.host;
      return { ...request, url: root.get('uri').string(), headers: signed };
    });
  }
}
