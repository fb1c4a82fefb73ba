// Replies may hold secrets, or quote the request's, so none is passed on as it came.
import type { TransportOptions, WireRequest } from '../../io/http/transport';
import { BergyError, hasCode } from '../../spec/errors';
import { type JsonNode, parseJson } from '../../spec/json';
import type { Properties } from '../../spec/model';
import { HIDDEN, isSecretKey } from '../secrets';

export interface WireOptions extends TransportOptions {
  /** How long to wait for the reply to a change. */
  readonly changeTimeoutMs?: number;
}

export interface TextReply {
  readonly status: number;
  readonly text: string;
}

/** `encodeURIComponent` throws for half a surrogate pair. */
export function encodeText(text: string): string {
  return encodeURIComponent(text.replace(/\p{Cs}/gu, '\ufffd'));
}

/** For a request that must not be repeated. Undefined where no whole reply came, so it may have had its effect. */
export async function sendOnce(
  { url, method, headers, body }: WireRequest,
  options: WireOptions,
): Promise<TextReply | undefined> {
  const signal = AbortSignal.timeout(options.changeTimeoutMs ?? 60_000);
  try {
    const init = { method, headers, body: body as BodyInit | undefined, signal };
    // A redirect would carry the secret to wherever it points.
    const response = await (options.fetch ?? fetch)(url, { ...init, redirect: 'manual', cache: 'no-store' });
    return { status: response.type === 'opaqueredirect' ? 307 : response.status, text: await response.text() };
  } catch {
    return undefined;
  }
}

/** Reads JSON without quoting any of it in an error. */
export function readQuietly<T>(text: string, location: string, read: (root: JsonNode) => T): T {
  try {
    return read(parseJson(text, 'reply'));
  } catch (error) {
    if (!hasCode(error, 'CORRUPT')) throw error;
    const fault = error.cause ? 'The reply is not JSON.' : error.message.replace(/, but is .*/s, '.');
    throw new BergyError('CORRUPT', `${location} does not answer as a REST catalog should. ${fault}`, {
      location,
      hint: "Check 'uri': it is the catalog's address without /v1.",
    });
  }
}

/** The secrets that one catalog has been given, by the user or by its server. */
export class Secrets {
  readonly #values = new Set<string>();

  add(value: string): void {
    if (value !== '') this.#values.add(value).add(encodeText(value));
  }

  addAll(properties: Properties): void {
    for (const [key, value] of properties) {
      if (!isSecretKey(key)) continue;
      this.add(value);
      // A credential is `id:secret`, and a header may be `Scheme secret`.
      this.add(value.replace(/^[^: ]*[: ]/, ''));
    }
  }

  scrub(text: string): string {
    const longestFirst = [...this.#values].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((scrubbed, value) => scrubbed.replaceAll(value, HIDDEN), text);
  }
}
