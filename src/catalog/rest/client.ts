// Requests to one REST catalog: its configuration, URLs, paging and errors.
import type { IoContext } from '../../io/file-io';
import { expiredToken } from '../../io/http/causes';
import { type Signer, Transport, type WireRequest } from '../../io/http/transport';
import { isHttp } from '../../io/location';
import { overlayProperties } from '../../io/stores/settings';
import { systemClock } from '../../runtime/clock';
import type { Clock } from '../../runtime/job';
import type { RequestLog } from '../../runtime/request-log';
import { causedBy, type Cause } from '../../spec/diagnosis';
import { BergyError, type ErrorCode } from '../../spec/errors';
import { type JsonNode, stringifyJson } from '../../spec/json';
import type { Properties } from '../../spec/model';
import { numberProperty, withoutTrailingSlash } from '../properties';
import { isSecretKey } from '../secrets';
import type { Namespace, TableIdentifier } from '../table';
import { Auth, bearerSigner } from './auth';
import { encodeText, readQuietly, Secrets, sendOnce, type TextReply, type WireOptions } from './wire';

export interface RestRequest {
  readonly method?: 'GET' | 'HEAD' | 'POST' | 'DELETE';
  readonly url: string;
  readonly body?: object;
  readonly headers?: Record<string, string>;
  /** A token for one table, in place of the catalog's. */
  readonly token?: string;
}

export interface RestReply extends TextReply {
  readonly url: string;
}

const CODES = new Map<number, ErrorCode>([
  [400, 'ANALYSIS'],
  [401, 'ACCESS_DENIED'],
  [403, 'ACCESS_DENIED'],
  [404, 'NOT_FOUND'],
  [405, 'UNSUPPORTED'],
  [406, 'UNSUPPORTED'],
  [409, 'ALREADY_EXISTS'],
  [419, 'ACCESS_DENIED'],
  [422, 'ANALYSIS'],
]);

const NOT_ALLOWED: Cause = {
  kind: 'forbidden',
  title: 'Access is not allowed',
  fix: "Check the catalog's token, credential or keys, and what they allow.",
};

export function isOk({ status }: TextReply): boolean {
  return status >= 200 && status < 300;
}

/** Whether the reply shows that the request had no effect. */
export function isRefusal({ status }: TextReply): boolean {
  return status >= 400 && status < 500 && status !== 408;
}

function checkedUrl(key: string, url: string | undefined): string {
  if (url && isHttp(url) && URL.canParse(url) && !/[?#]|^[^/]*\/\/[^/]*@/.test(url)) return withoutTrailingSlash(url);
  throw new BergyError('ANALYSIS', `The property '${key}' must be an http(s) URL with no query and no password.`);
}

function encodeName(name: string): string {
  // A URL would take these for steps up the path, however they were escaped.
  if (/^\.{0,2}$/.test(name)) throw new BergyError('ANALYSIS', `A REST catalog cannot hold the name '${name}'.`);
  return encodeText(name);
}

function headersOf(properties: Properties): Record<string, string> {
  const given = [...properties].filter(([key]) => key.startsWith('header.'));
  // The error that `Headers` throws would quote the value.
  if (given.some(([key, value]) => !/^[\w.-]+$/.test(key) || !/^[ -~]*$/.test(value))) {
    throw new BergyError('ANALYSIS', "A 'header.' property has a character that HTTP cannot carry.");
  }
  return Object.fromEntries(given.map(([key, value]) => [key.slice('header.'.length).toLowerCase(), value]));
}

/** The user's storage keys are dropped if the server names an endpoint that they were not given for. */
function layered(defaults: Properties, given: Properties, overrides: Properties): Properties {
  const unset = new Map([...defaults].filter(([key]) => !given.has(key) && !isSecretKey(key)));
  return overlayProperties(overlayProperties(defaults, overlayProperties(given, unset)), overrides);
}

export class RestClient {
  readonly secrets: Secrets = new Secrets();
  readonly clock: Clock;
  /** The server's defaults, then the user's properties, then the server's overrides. */
  properties: Properties;
  uri: string;
  /** For the requests that have no context of their own. */
  log: RequestLog | undefined;
  #endpoints: ReadonlySet<string> = new Set();
  readonly #options: WireOptions;
  readonly #transport: Transport;
  readonly #auth: Auth;

  private constructor(properties: Properties, options: WireOptions) {
    this.properties = properties;
    this.uri = checkedUrl('uri', properties.get('uri'));
    this.clock = options.clock ?? systemClock;
    this.secrets.addAll(properties);
    this.#options = options;
    this.#transport = new Transport(options);
    const named = properties.get('oauth2-server-uri') ?? 'v1/oauth/tokens';
    const tokenUrl = checkedUrl('oauth2-server-uri', named.includes(':') ? named : this.resolve(named));
    this.#auth = new Auth(properties, tokenUrl, this.secrets, { ...options, clock: this.clock });
  }

  static async connect(given: Properties, options: WireOptions, context: IoContext): Promise<RestClient> {
    const client = new RestClient(given, options);
    const warehouse = given.get('warehouse');
    const query = warehouse === undefined ? '' : `?warehouse=${encodeText(warehouse)}`;
    const reply = await client.ask({ url: `${client.uri}/v1/config${query}` }, context);
    if (reply.status === 404) {
      const hint = "Check 'uri', which is the catalog's address without /v1, and 'warehouse'.";
      throw client.errorOf(reply).withDefaults({ hint });
    }
    client.read(reply, (root) => {
      const section = (key: string): Properties => root.optional(key)?.stringMap() ?? new Map();
      client.properties = layered(section('defaults'), given, section('overrides'));
      client.#endpoints = new Set((root.optional('endpoints')?.items() ?? []).map((each) => each.string()));
    });
    client.secrets.addAll(client.properties);
    // The user's secrets are for the origin that the user named.
    const uri = client.properties.get('uri')!;
    if (client.isOwn(uri)) client.uri = checkedUrl('uri', uri);
    return client;
  }

  isOwn(url: string): boolean {
    return URL.canParse(url) && new URL(url).origin === new URL(this.uri).origin;
  }

  resolve(path: string, base: string = this.uri): string {
    return isHttp(path) ? path : `${withoutTrailingSlash(base)}/${path.replace(/^\//, '')}`;
  }

  /** For an endpoint that is optional, spelled as in the OpenAPI document. */
  offers(endpoint: string): boolean {
    return this.#endpoints.has(endpoint);
  }

  url(path: string): string {
    const prefix = this.properties.get('prefix')?.replace(/^\/+|\/+$/g, '');
    return `${this.uri}/v1/${prefix ? `${prefix}/` : ''}${path}`;
  }

  encodeNamespace(namespace: Namespace): string {
    const separator = this.properties.get('namespace-separator') ?? '%1F';
    const parts = namespace.map(encodeName);
    if (parts.some((part) => part.includes(separator) || (/^%2E$/i.test(separator) && part.includes('.')))) {
      throw new BergyError('ANALYSIS', `A part of a namespace cannot hold this catalog's separator, ${separator}.`);
    }
    return parts.join(separator);
  }

  namespaceUrl(namespace: Namespace): string {
    return this.url(`namespaces/${this.encodeNamespace(namespace)}`);
  }

  tableUrl({ namespace, name }: TableIdentifier, kind: 'tables' | 'views' = 'tables'): string {
    return `${this.namespaceUrl(namespace)}/${kind}/${encodeName(name)}`;
  }

  /** For a request that changes nothing, and so is repeated after a passing fault. */
  ask(request: RestRequest, context?: IoContext): Promise<RestReply> {
    return this.#withToken(request, context ? context.log : this.log, async ({ url, ...wire }, sign) => {
      const asked = { ...wire, sign, server: 'catalog', wantsRefusal: true } as const;
      const { status, body, refusal } = await this.#transport.send(url, asked, context);
      return { url, status, text: refusal ?? new TextDecoder().decode(body) };
    });
  }

  /** Sends a change once. Undefined where no reply came. If it rejects, nothing was changed. */
  tell(request: RestRequest): Promise<RestReply | undefined> {
    return this.#withToken({ method: 'POST', ...request }, this.log, async (wire, sign) => {
      const reply = await sendOnce(await sign(wire), this.#options);
      return reply && { ...reply, url: wire.url };
    });
  }

  /** Like `tell`, for a change whose outcome cannot be checked. */
  async change(request: RestRequest): Promise<RestReply> {
    const reply = await this.tell(request);
    if (reply && (isOk(reply) || isRefusal(reply))) return reply;
    throw new BergyError('COMMIT_UNKNOWN', `The change may or may not have happened. ${this.faultOf(reply)}`, {
      location: request.url,
      hint: 'Look at the catalog before running the statement again.',
    });
  }

  /** The items under `key` of every page. */
  async list<T>(url: string, key: string, read: (item: JsonNode) => T): Promise<T[]> {
    const size = numberProperty(this.properties, 'rest-page-size', 0);
    const start = `${url}${url.includes('?') ? '&' : '?'}${size > 0 ? `pageSize=${size}&` : ''}pageToken=`;
    const pages: T[][] = [];
    const seen = new Set<string>();
    for (let token: string | undefined = ''; token !== undefined;) {
      if (seen.has(token)) throw new BergyError('CORRUPT', `The pages of ${url} never end.`, { location: url });
      seen.add(token);
      token = this.read(await this.ask({ url: start + encodeText(token) }), (root): string | undefined => {
        pages.push((root.optional(key)?.items() ?? []).map(read));
        return root.optional('next-page-token')?.string() || undefined;
      });
    }
    return pages.flat();
  }

  check(reply: RestReply): void {
    if (!isOk(reply)) throw this.errorOf(reply);
  }

  read<T>(reply: RestReply, read: (root: JsonNode) => T): T {
    this.check(reply);
    return readQuietly(reply.text, reply.url, read);
  }

  /** What the server said was wrong, where it said so in the protocol's form. */
  reasonOf({ text, url }: RestReply): { type?: string; message?: string } {
    // A long stack trace may have been cut short, so the text need not be whole JSON.
    const member = (key: string): string | undefined => {
      const quoted = new RegExp(`"${key}"\\s*:\\s*("(?:[^"\\\\\\p{Cc}]|\\\\["\\\\/bfnrt]|\\\\u\\p{AHex}{4})*")`, 'u');
      const found = quoted.exec(text)?.[1];
      return found && readQuietly(found, url, (node) => node.string());
    };
    const message = member('message');
    return { type: member('type'), message: message && this.secrets.scrub(message).slice(0, 500) };
  }

  faultOf(reply: RestReply | undefined): string {
    if (!reply) return 'No reply came from the catalog.';
    const { message } = this.reasonOf(reply);
    return `The catalog answered HTTP ${reply.status}${message ? `: ${message.replace(/\.$/, '')}` : ''}.`;
  }

  errorOf(reply: RestReply): BergyError {
    const isNotEmpty = this.reasonOf(reply).type === 'NamespaceNotEmptyException';
    const code = isNotEmpty ? 'ANALYSIS' : (CODES.get(reply.status) ?? 'NETWORK');
    const causes = { 401: [expiredToken(false), NOT_ALLOWED], 403: [NOT_ALLOWED], 419: [expiredToken(true)] }[
      reply.status
    ];
    return new BergyError(code, this.faultOf(reply), { location: reply.url, ...(causes && causedBy(...causes)) });
  }

  /** A request that was refused for its token had no effect, so it can go again with a new one. */
  async #withToken<Reply extends RestReply | undefined>(
    { method = 'GET', url, body, headers, token }: RestRequest,
    log: RequestLog | undefined,
    sendUnlogged: (wire: WireRequest, sign: Signer) => Promise<Reply>,
  ): Promise<Reply> {
    const send: typeof sendUnlogged = (...args) =>
      log?.record(
        method,
        url,
        () => sendUnlogged(...args),
        (reply) => ({ bytes: reply?.text.length ?? 0, status: reply?.status }),
      ) ?? sendUnlogged(...args);
    const isOwn = this.isOwn(url);
    const all = {
      ...(body && { 'content-type': 'application/json' }),
      ...headers,
      ...(isOwn && headersOf(this.properties)),
    };
    const wire = { method, url, headers: all, body: body && stringifyJson(body) };
    if (!isOwn) return send(wire, bearerSigner(token));
    const reply = await send(wire, this.#auth.signer(token));
    const isExpired = reply?.status === 401 || reply?.status === 419;
    return isExpired && (token !== undefined || this.#auth.invalidate()) ? send(wire, this.#auth.signer()) : reply;
  }
}
