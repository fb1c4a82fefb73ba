// URLs as `java.net.URI` takes them apart. The browser's `URL` would normalise them.
import { decodeUtf8 } from '../../../formats/bytes/utf8';
import { fromHex } from '../../../spec/text';
import { executionError, quoted } from '../../errors';
import { STRING } from '../../types';
import type { ScalarFunction } from '../define';
import { simple, withTry } from '../signature';

const URI = /^(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#([^#]*))?$/;
const ILLEGAL = /[\p{Cc}\p{Z}"<>\\^`{|}]|%(?![\da-f]{2})/iu;
const LABEL = '[a-z\\d](?:[a-z\\d-]*[a-z\\d])?';
const SERVER = new RegExp(`^(?:([^@]*)@)?((?:${LABEL}\\.)*${LABEL}\\.?|\\[[\\da-f:.]+\\])(?::\\d*)?$`, 'i');

function parseUrl(url: string, part: string, key?: string): string | null {
  const match = ILLEGAL.test(url) ? null : URI.exec(url);
  if (!match || /[[\]]/.test(match[3]) || (!match[1] && !match[2] && /^[^/]*:/.test(match[3]))) {
    throw executionError(`${quoted(url)} is not a valid URL.`, 'Use try_parse_url to get null instead.');
  }
  const [, scheme, authority, path, query, fragment] = match;
  // A URI such as mailto:a@b has no path or query.
  const opaque = scheme !== undefined && authority === undefined && !path.startsWith('/');
  if (key !== undefined) {
    const pair = part === 'QUERY' && !opaque ? query?.split('&').find((pair) => pair.startsWith(`${key}=`)) : undefined;
    return pair?.slice(key.length + 1) ?? null;
  }
  const server = SERVER.exec(authority ?? '');
  const parts: Record<string, string | undefined> = {
    PROTOCOL: scheme,
    REF: fragment,
    AUTHORITY: authority || undefined,
    USERINFO: server?.[1],
    HOST: server?.[2],
    ...(opaque ? {} : { PATH: path, QUERY: query, FILE: query === undefined ? path : `${path}?${query}` }),
  };
  return Object.hasOwn(parts, part) ? (parts[part] ?? null) : null;
}

function urlDecode(text: string): string {
  if (/%(?![\da-f]{2})/i.test(text)) {
    throw executionError(
      `${quoted(text)} has a % without two hexadecimal digits.`,
      'Use try_url_decode to get null instead.',
    );
  }
  return text.replaceAll('+', ' ').replace(/(?:%..)+/g, (escapes) => decodeUtf8(fromHex(escapes.replaceAll('%', ''))!));
}

export const URLS: readonly ScalarFunction[] = [
  ...withTry(simple('parse_url', [STRING, STRING, STRING], STRING, parseUrl, 2)),
  ...withTry(simple('url_decode', [STRING], STRING, urlDecode)),
  simple('url_encode', [STRING], STRING, (text: string) => new URLSearchParams({ '': text }).toString().slice(1)),
];
