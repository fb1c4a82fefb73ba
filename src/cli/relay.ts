// Forwards the page's requests to the origins that the user named, for servers whose CORS rules cannot be changed.
import { request as http, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { request as https } from 'node:https';
import { pipeline } from 'node:stream/promises';
import { NO_REPLY_HEADER, REDIRECT_HEADER, TARGET_HEADER } from '../io/http/relay';
import { refuse } from './files';

/** What the browser adds for this server, and what concerns one connection only. */
const NOT_SENT = /^(host|origin|referer|cookie|connection|keep-alive|te|upgrade|expect|sec-.*|proxy-.*|x-bergy-.*)$/;
/** The reply counts as this origin's own, so it may set no cookie, clear no storage and ask for no password. */
const RETURNED = /^(content-(type|length|range|encoding)|etag|last-modified|retry-after|x-(amz|goog|ms|iceberg)-.*)$/;

function only(headers: IncomingHttpHeaders, keeps: (name: string) => boolean): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => keeps(name)));
}

export function parseOrigin(text: string): string {
  const url = /^https?:\/\/[^*]+$/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (url && url.href === `${url.origin}/`) return url.origin;
  throw new Error('--relay takes an origin, such as https://host:8181, with no path, password or wildcard.');
}

/** It follows no redirect itself, so it reaches nothing but the named origins. */
export async function answerRelay(
  origins: readonly string[],
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const target = String(request.headers[TARGET_HEADER]);
  const url = /^https?:/.test(target) && URL.canParse(target) ? new URL(target) : undefined;
  if (!url || !origins.includes(url.origin)) return refuse(response, 403, 'That origin was not named with --relay.');
  const headers = only(request.headers, (name) => !NOT_SENT.test(name));
  const reply = await new Promise<IncomingMessage | undefined>((resolve) => {
    const onward = (url.protocol === 'https:' ? https : http)(url, { method: request.method, headers }, resolve);
    response.once('close', () => response.writableFinished || onward.destroy());
    request.pipe(onward.on('error', () => resolve(undefined)));
  });
  // If the connection were dropped instead, the browser might send a commit again by itself.
  if (!reply) return refuse(response, 502, 'No reply came.', { [NO_REPLY_HEADER]: '1', Connection: 'close' });
  const {
    statusCode = 502,
    headers: { location },
  } = reply;
  response.writeHead(statusCode, {
    ...only(reply.headers, (name) => RETURNED.test(name)),
    ...(location !== undefined && statusCode >= 300 && statusCode < 400 && { [REDIRECT_HEADER]: location }),
    'Cache-Control': 'no-store',
  });
  await pipeline(reply, response);
}
