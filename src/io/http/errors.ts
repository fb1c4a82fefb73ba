// Words for failed requests. A page is told little about them, so each says what was seen and marks a guess as one.
import { causedBy, type Cause } from '../../spec/diagnosis';
import { BergyError } from '../../spec/errors';
import { FORBIDDEN, HIDDEN_REFUSAL, page, silenceCauses, wrongRegion } from './causes';
import { corsCause, kindOfHost, type ServerKind } from './cors';

interface Asked {
  readonly method?: string;
  readonly url?: string;
  readonly server?: ServerKind;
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

/** `denial` is why access would be refused. */
export function statusError(location: string, status: number, denial: Cause[] = [FORBIDDEN]): BergyError {
  if (status === 404 || status === 410) {
    return new BergyError('NOT_FOUND', `The file ${location} does not exist (HTTP ${status}).`, { location });
  }
  if (status === 401 || status === 403) {
    return new BergyError('ACCESS_DENIED', `The server refused access to ${location} (HTTP ${status}).`, {
      location,
      ...causedBy(...denial),
    });
  }
  return new BergyError('NETWORK', `The server answered HTTP ${status} for ${location}.`, {
    location,
    hint: status >= 500 || status === 429 ? 'The server is failing or busy. Try again later.' : 'Check the URL.',
  });
}

/** A server is there, and the page may not read what it says. */
export class BlockedError extends BergyError {}

export function blockedError(location: string, { method = 'GET', url = location, server }: Asked): BergyError {
  const target = new URL(url);
  const provider = kindOfHost(target.hostname);
  const cors = corsCause(provider ?? server ?? 'web', page()?.origin ?? '*', target, !['GET', 'HEAD'].includes(method));
  // AWS sends no CORS headers with its redirect to a bucket's region.
  const causes = causedBy(cors, HIDDEN_REFUSAL, ...(provider === 's3' ? [wrongRegion()] : []));
  const message = `The server answered, but the browser kept its reply for ${location} from this page.`;
  return new BlockedError('NETWORK', message, { location, ...causes });
}

export async function unreachableError(location: string, url: string = location): Promise<BergyError> {
  const target = new URL(url);
  const causes = causedBy(...(await silenceCauses(target)));
  return new BergyError('NETWORK', `No reply came from ${target.host} for ${location}.`, { location, ...causes });
}

export function brokenReplyError(location: string, how: string): BergyError {
  return new BergyError('NETWORK', `The reply for ${location} ${how}.`, {
    location,
    hint: 'Check the connection and the server, then run the statement again.',
  });
}
