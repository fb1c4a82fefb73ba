// Whether a listed file is one that the metadata names, where the two may spell its store differently.
import { BergyError } from '../../spec/errors';

export type MismatchMode = 'ERROR' | 'IGNORE' | 'DELETE';

export interface Equivalences {
  /** Each key may be several names with commas between them. */
  readonly equalSchemes?: ReadonlyMap<string, string>;
  readonly equalAuthorities?: ReadonlyMap<string, string>;
  readonly mismatchMode?: MismatchMode;
}

interface Uri {
  readonly scheme: string;
  readonly authority: string;
  readonly path: string;
}

function flatten(pairs: Iterable<readonly [string, string]>): Map<string, string> {
  const tidy = (name: string): string => name.trim().toLowerCase();
  return new Map([...pairs].flatMap(([keys, value]) => keys.split(',').map((key) => [tidy(key), tidy(value)])));
}

/** As a file system reads it: `a//b`, `a/./b` and `a/c/../b` are all `a/b`. */
function normalise(path: string): string {
  if (!/\/\/|\/\.\.?(\/|$)/.test(path)) return path;
  const kept: string[] = [];
  for (const segment of path.split('/')) {
    if (segment === '..') kept.pop();
    else if (segment !== '' && segment !== '.') kept.push(segment);
  }
  return `/${kept.join('/')}`;
}

/** Gives a test of whether a location is none of `needed`. */
export function orphanTest(needed: Iterable<string>, options: Equivalences): (location: string) => boolean {
  const schemes = flatten([['s3a,s3n', 's3'], ...(options.equalSchemes ?? [])]);
  const authorities = flatten(options.equalAuthorities ?? []);
  const parse = (location: string): Uri => {
    const [, given = '', host = '', path] = /^(?:([a-z][a-z0-9+.-]*):(?:\/\/([^/]*))?)?(.*)$/is.exec(location)!;
    const [scheme, authority] = [given.toLowerCase(), host.toLowerCase()];
    return {
      scheme: schemes.get(scheme) ?? scheme,
      authority: authorities.get(authority) ?? authority,
      path: normalise(path),
    };
  };
  const byPath = new Map<string, Uri[]>();
  for (const location of needed) {
    const uri = parse(location);
    byPath.set(uri.path, [...(byPath.get(uri.path) ?? []), uri]);
  }
  return (location) => {
    const listed = parse(location);
    const named = byPath.get(listed.path);
    if (!named) return true;
    // What the metadata leaves out matches anything.
    const agrees = (uri: Uri, part: 'scheme' | 'authority'): boolean => uri[part] === '' || uri[part] === listed[part];
    if (named.some((uri) => agrees(uri, 'scheme') && agrees(uri, 'authority'))) return false;
    if ((options.mismatchMode ?? 'ERROR') !== 'ERROR') return options.mismatchMode === 'DELETE';
    const [part, argument] = agrees(named[0], 'scheme')
      ? (['authority', 'equal_authorities'] as const)
      : (['scheme', 'equal_schemes'] as const);
    const message = `Cannot tell whether ${location} is an orphan: the table names that path with the ${part} ${named[0][part]}.`;
    throw new BergyError('ANALYSIS', message, {
      hint: `If the two are one store, say so with ${argument}. Otherwise set prefix_mismatch_mode to 'IGNORE' or 'DELETE'.`,
      location,
    });
  };
}
