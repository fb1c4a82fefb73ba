// A token that came in a pasted URL. It is kept out of locations, and added to each request as that is sent.
import type { Cause } from '../../spec/diagnosis';
import { asFolder } from '../location';
import { expiredToken, FORBIDDEN } from './causes';
import type { Signer } from './transport';

/** A signature for one file would spoil the request for any other. */
const FOR_ONE_FILE = /[?&](X-Amz-Signature=|X-Goog-Signature=|AWSAccessKeyId=|GoogleAccessId=|sr=b(&|$))/i;

export class UrlToken {
  readonly isForOneFile: boolean;
  readonly #query: string;
  readonly #url: string;
  readonly #folder: string;

  /** It was given with `url`, and may also go to what lies in `folder`. */
  constructor(query: string, url: string, folder: string) {
    this.isForOneFile = FOR_ONE_FILE.test(query);
    [this.#query, this.#url, this.#folder] = [query, url, asFolder(folder)];
  }

  covers(location: string): boolean {
    if (location === this.#url) return true;
    if (this.isForOneFile || !URL.canParse(location) || !URL.canParse(this.#folder)) return false;
    return new URL(location).href.startsWith(new URL(this.#folder).href);
  }

  readonly sign: Signer = async (request) => ({
    ...request,
    url: request.url + (request.url.includes('?') ? `&${this.#query.slice(1)}` : this.#query),
  });

  /** Why a request that had the token was refused. Most tokens state their end. */
  refusalCauses(nowMs: number): Cause[] {
    const parameters = new URLSearchParams(this.#query);
    const get = (...names: string[]): string => names.map((name) => parameters.get(name)).find(Boolean) ?? 'none';
    const signedAt = get('X-Amz-Date', 'X-Goog-Date').replace(/^(....)(..)(..T..)(..)/, '$1-$2-$3:$4:');
    const endMs = [
      Date.parse(get('se')),
      Number(get('Expires')) * 1000,
      Date.parse(signedAt) + Number(get('X-Amz-Expires', 'X-Goog-Expires')) * 1000,
    ].find(Number.isFinite);
    if (endMs === undefined) return [expiredToken(false), FORBIDDEN];
    return endMs <= nowMs ? [expiredToken(true)] : [FORBIDDEN];
  }
}
