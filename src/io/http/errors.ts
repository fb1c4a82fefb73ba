// Words for failed requests. A page is told little about them, so each says what was seen and marks a guess as one.
import { BergyError } from '../../spec/errors';

/** Undefined under Node. */
function page(): Pick<Location, 'origin' | 'protocol'> | undefined {
  return globalThis.location;
}

interface Asked {
  readonly method?: string;
  readonly sign?: unknown;
}

function corsRule({ method = 'GET', sign }: Asked): string {
  const origin = page()?.origin ?? '*';
  if (method !== 'GET' && method !== 'HEAD') {
    return `Allow GET, HEAD, PUT, POST and DELETE from the origin ${origin}, allow every header, and expose Content-Range and ETag.`;
  }
  if (sign) return `Allow GET and HEAD from the origin ${origin}, allow every header, and expose Content-Range.`;
  return `Allow GET and HEAD from the origin ${origin}, allow the Range header, and expose Content-Range.`;
}

/** Refuses, before any request, a URL that a browser is known to refuse. */
export function checkUrl(location: string): URL {
  if (!URL.canParse(location)) {
    throw new BergyError('NETWORK', `${location} is not a valid URL.`, { location, hint: 'Check its host and port.' });
  }
  const url = new URL(location);
  if (url.username || url.password) {
    throw new BergyError('UNSUPPORTED', `A page cannot send the name and password in a URL of ${url.origin}.`, {
      location: url.origin + url.pathname,
      hint: 'Remove them from the URL.',
    });
  }
  return url;
}

export function statusError(location: string, status: number): BergyError {
  if (status === 404 || status === 410) {
    return new BergyError('NOT_FOUND', `The file ${location} does not exist (HTTP ${status}).`, { location });
  }
  if (status === 401 || status === 403) {
    return new BergyError('ACCESS_DENIED', `The server refused access to ${location} (HTTP ${status}).`, {
      location,
      hint: 'The files must be readable without signing in. S3 also answers 403 for a file that is missing.',
    });
  }
  return new BergyError('NETWORK', `The server answered HTTP ${status} for ${location}.`, {
    location,
    hint: status >= 500 || status === 429 ? 'The server is failing or busy. Try again later.' : 'Check the URL.',
  });
}

/** A server is there, and the page may not read what it says. */
export class BlockedError extends BergyError {}

export function blockedError(location: string, request: Asked = {}): BergyError {
  return new BlockedError(
    'NETWORK',
    `The server answered, but the browser kept its reply for ${location} from this page.`,
    {
      location,
      hint:
        'Most likely the server sends no CORS headers. An error such as 403 or 404 without them looks the same, ' +
        `so check the URL and its permissions too. ${corsRule(request)}`,
    },
  );
}

export function unreachableError(location: string, url: string = location): BergyError {
  const { host, protocol, hostname } = new URL(url);
  const loopback = /^(127\.[\d.]+|\[::1\]|(.*\.)?localhost)$/.test(hostname);
  let hint =
    `Check that ${host} is spelled right and is running. ` +
    'A bad certificate, a blocking extension or a refusal of CORS can look the same.';
  if (page()?.protocol === 'https:' && protocol === 'http:' && !loopback) {
    hint = 'A page served over HTTPS may not read http:// URLs (mixed content). Use an https:// URL.';
  } else if (globalThis.navigator?.onLine === false && !loopback) {
    hint = 'This device is offline.';
  }
  return new BergyError('NETWORK', `No reply came from ${host} for ${location}.`, { location, hint });
}

export function brokenReplyError(location: string, how: string): BergyError {
  return new BergyError('NETWORK', `The reply for ${location} ${how}.`, {
    location,
    hint: 'Check the connection and the server, then run the statement again.',
  });
}
