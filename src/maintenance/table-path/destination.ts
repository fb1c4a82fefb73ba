// Where a table's recorded paths go in a copy of it.
import type { Table } from '../../catalog/table';
import { asFolder } from '../../io/location';
import { BergyError } from '../../spec/errors';

export interface Destination {
  file(path: string): string;
  /** For the table's location and the properties that name folders. Undefined drops such a property. */
  folder(path: string): string | undefined;
}

/** What follows a folder in a path, or undefined for a path outside it. */
function below(folder: string, path: string): string | undefined {
  return asFolder(path).startsWith(asFolder(folder)) ? path.slice(asFolder(folder).length) : undefined;
}

/** Refuses a path that does not start with `from`, spelled just so. */
export function replacePrefix(from: string, to: string): Destination {
  const move = (path: string): string => {
    const rest = below(from, path);
    if (rest !== undefined) return rest === '' ? to : asFolder(to) + rest;
    throw new BergyError('ANALYSIS', `The table records the path ${path}, which is not below ${asFolder(from)}.`, {
      hint: 'Give a source_prefix that all of its paths start with.',
      location: path,
    });
  };
  return { file: move, folder: move };
}

/** Gathers all of a table's files below one root, wherever they are now: a fork's are in two places. */
export function moveInto(table: Table, root: string): Destination {
  const { location } = table.metadata;
  const byLocation = new Map<string, string>();
  const taken = new Set<string>();
  function freePlaceFor(path: string): string {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const usual = below(location, path) ?? /^.*\/((?:data|metadata)\/.*)$/s.exec(path)?.[1] ?? `data/${name}`;
    const wanted = /\.metadata\.json(\.gz)?$/.test(name) ? `metadata/${name}` : usual;
    // A path that climbs would leave the root when a zip is unpacked.
    const parts = wanted.split(/[/\\]/).filter((part) => !/^\.{0,2}$/.test(part));
    let place = parts.join('/');
    // Some disks ignore case.
    for (let copy = 2; taken.has(place.toLowerCase()); copy++) place = parts.toSpliced(-1, 0, String(copy)).join('/');
    taken.add(place.toLowerCase());
    return asFolder(root) + place;
  }
  return {
    file(path) {
      const key = table.resolve(path);
      if (!byLocation.has(key)) byLocation.set(key, freePlaceFor(path));
      return byLocation.get(key)!;
    },
    folder: (path) => (path === location ? root : undefined),
  };
}
