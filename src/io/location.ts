// A location is a real URL under http(s), and literal text under every other scheme.

/** In lower case, and empty where the location has none. */
export function schemeOf(location: string): string {
  return /^([a-z][a-z0-9+.-]+):(?=\/)/i.exec(location)?.[1].toLowerCase() ?? '';
}

export function isHttp(location: string): boolean {
  return /^https?:\/\//i.test(location);
}

/** Splits off a URL's query. Its fragment is dropped, as it never reaches a server. */
export function splitQuery(location: string): [path: string, query: string] {
  if (!isHttp(location)) return [location, ''];
  const [, path, query] = /^([^?#]*)([^#]*)/.exec(location)!;
  return [path, query];
}

/** The folder with exactly one slash at its end, so that `t/` is no prefix of `t2/`. */
export function asFolder(location: string): string {
  return location.endsWith('/') ? location : `${location}/`;
}

const utf8 = new TextEncoder();

/** Escapes a literal path for a URL. `=` stays, as every server accepts it and partition folders are full of it. */
function encodePath(path: string): string {
  return path.replace(/[^A-Za-z0-9._~/=-]+/g, (text) =>
    Array.from(utf8.encode(text), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join(''),
  );
}

/** The location of a file below a folder. `path` is literal text, so `%2F` in it is three characters of a name. */
export function joinLocation(folder: string, path: string): string {
  const [base, query] = splitQuery(folder);
  return asFolder(base) + (isHttp(folder) ? encodePath(path) : path) + query;
}
