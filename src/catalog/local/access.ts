// How registered tables reach their stores. What is harmless is stored with the table, and secrets stay in memory.
import { delegatingIO } from '../../io/delegate';
import type { FileIO } from '../../io/file-io';
import { checkUrl } from '../../io/http/errors';
import { UrlToken } from '../../io/http/url-token';
import { isHttp } from '../../io/location';
import { openRemote } from '../../io/remote';
import { tableRootOf } from '../../io/resolver';
import { addressOf } from '../../io/stores/address';
import { BergyError } from '../../spec/errors';
import { HIDDEN, hideUrlSecrets, splitToken } from '../../spec/url-secrets';
import type { Registration } from '../catalog';
import { mayShow } from '../secrets';
import type { Access } from '../table';
import { isMetadataFile, VERSION_HINT } from '../versions';

/** A registration with its secrets taken out, and put into its store. */
interface Prepared {
  readonly source: string;
  readonly pathMap: [from: string, to: string][];
  /** Undefined where the store is the warehouse's own. */
  readonly access?: Access;
  readonly store: FileIO;
}

function missing(what: string): BergyError {
  return new BergyError('ANALYSIS', `${what} is missing.`, {
    hint: 'Bergy leaves secrets out of the history and of saved tabs. Type it in again.',
  });
}

function checkLocation(location: string): void {
  if (location.endsWith(`?${HIDDEN}`)) throw missing(`The token of ${location}`);
  if (isHttp(location)) return void checkUrl(location);
  if (hideUrlSecrets(location) === location) return;
  throw new BergyError('UNSUPPORTED', `Bergy takes no keys from a location such as ${location}.`, {
    hint: 'Give them in io_properties.',
  });
}

function locked({ source }: Access): FileIO {
  return delegatingIO((location) => {
    throw new BergyError('ACCESS_DENIED', `The credentials for ${source} were forgotten when the page closed.`, {
      location,
      hint: 'Bergy stores no secrets. Open the table again, or run its register_table again, with its token or keys.',
    });
  });
}

export class Stores {
  readonly #stores = new Map<string, FileIO>();

  constructor(private readonly own: FileIO) {}

  prepare(registration: Registration): Prepared {
    const properties = new Map(registration.properties);
    for (const [key, value] of properties) if (value === HIDDEN) throw missing(`The value of '${key}'`);
    const tokens: UrlToken[] = [];
    const withoutToken = (given: string): string => {
      checkLocation(given);
      const [url, query] = splitToken(given);
      if (query === undefined) return url;
      const isFile = isMetadataFile(url) || url.endsWith(`/${VERSION_HINT}`);
      const token = new UrlToken(query, url, isFile ? tableRootOf(url) : url.replace(/\/metadata\/*$/, ''));
      const account = token.isForOneFile ? undefined : addressOf(url, properties)?.account;
      // As a property, a SAS token can list too.
      if (account) properties.set(`adls.sas-token.${account}`, query);
      else tokens.push(token);
      return url;
    };
    const source = withoutToken(registration.source);
    const pathMap = Array.from(registration.pathMap ?? [], ([from, to]): [string, string] => [from, withoutToken(to)]);
    if (properties.size + tokens.length === 0) return { source, pathMap, store: this.own };
    const harmless = [...properties].filter(([key, value]) => mayShow(key, value)).sort();
    const access = { source, properties: harmless, hasSecrets: tokens.length > 0 || harmless.length < properties.size };
    return { source, pathMap, access, store: openRemote(properties, { tokens }) };
  }

  /** Call it once the table has opened. Its forks, and other names for the same table, get the store too. */
  keep({ access, store }: Prepared): void {
    if (access) this.#stores.set(JSON.stringify(access), store);
  }

  of(access: Access | undefined): FileIO {
    if (!access) return this.own;
    const key = JSON.stringify(access);
    const store =
      this.#stores.get(key) ?? (access.hasSecrets ? locked(access) : openRemote(new Map(access.properties)));
    this.#stores.set(key, store);
    return store;
  }
}
