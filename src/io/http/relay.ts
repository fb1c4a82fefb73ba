// The page's side of `bergy --relay`: requests for the named origins go by way of the server that sent the page.

/** Holds the URL that the relay is to ask. Another site cannot send it, as the relay allows no preflight. */
export const TARGET_HEADER = 'x-bergy-target';
/** Holds a reply's `Location`, under which name the browser would follow it with the wrong headers. */
export const REDIRECT_HEADER = 'x-bergy-redirect';
/** Marks a reply of the relay's own, which says that the target sent none. */
export const NO_REPLY_HEADER = 'x-bergy-no-reply';
export const RELAY_PATH = '/_bergy/relay';

export interface Relay {
  readonly url: string;
  readonly origins: readonly string[];
}

const MOST_REDIRECTS = 10;

export function relayingFetch(relay: Relay, direct: typeof fetch): typeof fetch {
  const send = async (url: URL, init: RequestInit, redirectsLeft: number): Promise<Response> => {
    if (!relay.origins.includes(url.origin)) return direct(url, init);
    const headers = new Headers(init.headers);
    headers.set(TARGET_HEADER, url.href);
    const reply = await direct(relay.url, { ...init, headers, mode: 'same-origin', redirect: 'follow' });
    if (reply.headers.has(NO_REPLY_HEADER)) throw new TypeError('The relay got no reply.');
    const next = reply.headers.get(REDIRECT_HEADER);
    const isRead = ['GET', 'HEAD'].includes(init.method ?? 'GET');
    if (next === null || !isRead || (init.redirect ?? 'follow') !== 'follow') return reply;
    await reply.body?.cancel();
    if (redirectsLeft === 0) throw new TypeError('There are too many redirects.');
    headers.delete(TARGET_HEADER);
    headers.delete('Authorization');
    return send(new URL(next, url), { ...init, headers }, redirectsLeft - 1);
  };
  return async (input, init = {}) =>
    input instanceof Request || !URL.canParse(input) ? direct(input, init) : send(new URL(input), init, MOST_REDIRECTS);
}
