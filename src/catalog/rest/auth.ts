// How a REST catalog is shown who is asking: a bearer token, OAuth2 client credentials, SigV4, or a token and SigV4.
import type { Signer } from '../../io/http/transport';
import { checkSecret, sigV4Signer } from '../../io/sigv4';
import type { Clock } from '../../runtime/job';
import { BergyError } from '../../spec/errors';
import type { Properties } from '../../spec/model';
import { booleanProperty } from '../properties';
import { readQuietly, type Secrets, sendOnce, type WireOptions } from './wire';

interface Token {
  readonly value: string;
  readonly renewAtMs: number;
}

export const RENEWAL_MARGIN_MS = 300_000;

export function bearerSigner(token: string | undefined, header: string = 'authorization'): Signer {
  const bearer = token === undefined ? {} : { [header]: `Bearer ${checkSecret('token', token)}` };
  return async (request) => ({ ...request, headers: { ...request.headers, ...bearer } });
}

function sigV4Of(properties: Properties): Signer | undefined {
  const type = properties.get('rest.auth.type')?.toLowerCase();
  if (type !== undefined && !['none', 'oauth2', 'sigv4'].includes(type)) {
    throw new BergyError('UNSUPPORTED', "Bergy supports only none, oauth2 and sigv4 as 'rest.auth.type'.");
  }
  if (type !== 'sigv4' && !booleanProperty(properties, 'rest.sigv4-enabled', false)) return undefined;
  const family = properties.has('rest.access-key-id') ? 'rest' : 's3';
  const [accessKeyId, secretAccessKey, sessionToken] = ['access-key-id', 'secret-access-key', 'session-token'].map(
    (name) => properties.get(`${family}.${name}`),
  );
  const region = properties.get('rest.signing-region') ?? properties.get('client.region');
  if (!accessKeyId || !secretAccessKey || !region) {
    throw new BergyError('ANALYSIS', 'SigV4 needs keys and a region.', {
      hint: "Set 'rest.access-key-id', 'rest.secret-access-key' and 'rest.signing-region'.",
    });
  }
  const service = properties.get('rest.signing-name') ?? 'execute-api';
  return sigV4Signer({ accessKeyId, secretAccessKey, sessionToken, region, service });
}

/** Only the user's own properties count here, so a server cannot have a secret sent elsewhere. */
export class Auth {
  readonly #properties: Properties;
  readonly #tokenUrl: string;
  readonly #options: WireOptions & { clock: Clock };
  readonly #secrets: Secrets;
  readonly #sigV4: Signer | undefined;
  #token: Token | undefined;
  #renewal: Promise<Token> | undefined;

  constructor(properties: Properties, tokenUrl: string, secrets: Secrets, options: WireOptions & { clock: Clock }) {
    this.#properties = properties;
    this.#tokenUrl = tokenUrl;
    this.#secrets = secrets;
    this.#options = options;
    this.#sigV4 = sigV4Of(properties);
    const token = properties.get('token');
    if (token !== undefined) this.#token = { value: checkSecret("property 'token'", token), renewAtMs: Infinity };
  }

  /** Forgets a token that was refused, and says whether another can be had. */
  invalidate(): boolean {
    if (!this.#properties.has('credential')) return false;
    this.#token = undefined;
    return true;
  }

  /** `tableToken` is one that the catalog gave out for a single table. */
  signer(tableToken?: string): Signer {
    return async (request) => {
      const token = tableToken ?? (await this.#currentToken());
      if (!this.#sigV4) return bearerSigner(token)(request);
      return this.#sigV4(await bearerSigner(token, 'original-authorization')(request));
    };
  }

  async #currentToken(): Promise<string | undefined> {
    const credential = this.#properties.get('credential');
    const isFresh = this.#token && this.#options.clock.now() < this.#token.renewAtMs;
    if (!isFresh && credential !== undefined) {
      this.#renewal ??= this.#fetchToken(credential).finally(() => (this.#renewal = undefined));
      this.#token = await this.#renewal;
    }
    return this.#token?.value;
  }

  async #fetchToken(credential: string): Promise<Token> {
    const colon = credential.indexOf(':');
    const form = new URLSearchParams({ grant_type: 'client_credentials', client_secret: credential.slice(colon + 1) });
    if (colon >= 0) form.set('client_id', credential.slice(0, colon));
    form.set('scope', this.#properties.get('scope') ?? 'catalog');
    for (const key of ['audience', 'resource']) {
      if (this.#properties.has(key)) form.set(key, this.#properties.get(key)!);
    }
    const location = this.#tokenUrl;
    const askedAtMs = this.#options.clock.now();
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    const reply = await sendOnce({ method: 'POST', url: location, headers, body: String(form) }, this.#options);
    if (!reply) {
      const hint = "Check 'oauth2-server-uri', and that the server allows this page's origin by CORS.";
      throw new BergyError('NETWORK', `No reply came from the token endpoint ${location}.`, { location, hint });
    }
    if (reply.status !== 200) {
      const reason = /"error"\s*:\s*"([a-z_]{1,40})"/.exec(reply.text)?.[1];
      const said = this.#secrets.scrub([`HTTP ${reply.status}`, reason ?? []].flat().join(', '));
      const code = [400, 401, 403].includes(reply.status) ? 'ACCESS_DENIED' : 'NETWORK';
      const hint = "Check 'credential', which is client-id:secret, and 'scope' and 'oauth2-server-uri'.";
      throw new BergyError(code, `The token endpoint ${location} gave no token (${said}).`, { location, hint });
    }
    return readQuietly(reply.text, location, (root) => {
      const value = root.get('access_token').string();
      const lifeMs = Number(root.optional('expires_in')?.value ?? Infinity) * 1000;
      this.#secrets.add(value);
      return { value, renewAtMs: askedAtMs + lifeMs - Math.min(RENEWAL_MARGIN_MS, lifeMs / 10) };
    });
  }
}
