// Secrets that ride in a URL: a password before its host, or a token or signature in its query.

/** Stands in for a secret. */
export const HIDDEN = '…';

const SECRET_NAME =
  /(^|[-_])(sig|pwd|auth|authorization|jwt|hmac|delegation)$|signature|(?<!page)token|secret|credential|passw|key$/i;
/** What follows `?` may be one bare token. */
const BARE_TOKEN = /^[\w.~%-]{20,}$/;

/** `query` starts with its `?`. */
function isSecretQuery(query: string): boolean {
  const parameters = query.slice(1).split('&');
  return parameters.some((each) => (each.includes('=') ? SECRET_NAME.test(each.split('=')[0]) : BARE_TOKEN.test(each)));
}

/** A URL without its query if that holds a secret, and that query. */
export function splitToken(url: string): [location: string, token: string | undefined] {
  const [, path, query] = /^(https?:\/\/[^?#]*)(\?[^#]*)/i.exec(url) ?? [];
  return query !== undefined && isSecretQuery(query) ? [path, query] : [url, undefined];
}

function hideIn(rest: string, isWeb: boolean): string {
  // In `abfss://container@account` there is no password, but a web server may take a bare name for a token.
  const bare = rest.replace(isWeb ? /^[^/?#]*@/ : /^[^/:]*:[^/]*@/, `${HIDDEN}@`);
  const [, path, query, after] = /^([^?]*)(\?.*[^.,;:)])(.*)$/.exec(bare) ?? [];
  return isWeb && query !== undefined && isSecretQuery(query) ? `${path}?${HIDDEN}${after}` : bare;
}

/** Any text, with the secrets of the URLs in it hidden. */
export function hideUrlSecrets(text: string): string {
  if (!text.includes('://')) return text;
  return text.replace(
    /(https?)?:\/\/((?:[^\s'"`\\]|\\['\\]|'(?=\w))*)/gi,
    (_, web: string | undefined, rest: string) => `${web ?? ''}://${hideIn(rest, web !== undefined)}`,
  );
}
