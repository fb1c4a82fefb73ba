// The one path resolver: from a path as a table records it, to the location where that file is now.
import { causedBy, type Cause } from '../spec/diagnosis';
import { BergyError } from '../spec/errors';
import type { TableMetadata } from '../spec/model';
import { quoteString } from '../spec/quote';
import { delegatingIO } from './delegate';
import { DROPPED_SCHEME } from './dropped';
import type { FileIO, IoContext } from './file-io';
import { asFolder, isHttp, joinLocation, schemeOf, splitQuery } from './location';
import { providerOf } from './stores/address';

/** Pairs of a recorded prefix and the folder that replaces it. */
export type PathMap = Iterable<readonly [from: string, to: string]>;

export interface TableOrigin {
  /** Where the metadata file was opened from. */
  readonly metadataLocation: string;
  /** The `location` that this file records. */
  readonly location: string;
  readonly pathMap?: PathMap;
}

/** The members of a `Table` that deal with paths. */
export interface TablePaths {
  readonly io: FileIO;
  readonly store: FileIO;
  resolve(path: string): string;
}

/** A path, apart from how its store is spelled. */
interface Spelling {
  readonly scheme: string;
  readonly store: string;
  readonly path: string;
}

const FILE_SYSTEMS = new Set(['', 'file', 'hdfs', 'viewfs', 'webhdfs', 'swebhdfs']);
const SCHEME_ALIASES = new Map([
  ['s3a', 's3'],
  ['s3n', 's3'],
  ['gcs', 'gs'],
  ['abfss', 'abfs'],
  ['wasbs', 'wasb'],
]);

function spell(text: string): Spelling {
  const scheme = schemeOf(text);
  if (scheme === '') return { scheme, store: '', path: text.replace(/^(file:)?(\.(\/+|$))*/, '') };
  const [, authority = '', path] = /^(?:\/\/([^/]*))?(.*)$/s.exec(text.slice(scheme.length + 1))!;
  const store = FILE_SYSTEMS.has(scheme) ? '' : `${SCHEME_ALIASES.get(scheme) ?? scheme}://${authority}`;
  return { scheme, store, path };
}

/** What follows a folder in a path, however the two are spelled. */
function below(folder: Spelling, file: Spelling): string | undefined {
  // A folder without a scheme lay in the writer's default store, which may have been a bucket.
  const inDefaultStore = folder.scheme === '' && folder.path.length > 1 && !file.scheme.startsWith('http');
  if (folder.store !== file.store && !inDefaultStore) return undefined;
  const prefix = folder.path === '' && folder.scheme === '' ? '' : asFolder(folder.path);
  if (prefix === '' && file.path.startsWith('/')) return undefined;
  return asFolder(file.path).startsWith(prefix) ? file.path.slice(prefix.length) : undefined;
}

/** The folder above the `metadata/` that holds a metadata file, or else the file's own folder. */
export function tableRootOf(metadataLocation: string): string {
  const [path] = splitQuery(metadataLocation);
  return (/^(.*[^/])\/+metadata\/+[^/]*$/s.exec(path) ?? /^(.*)\/[^/]*$/s.exec(path))?.[1] ?? '.';
}

function currentRoot({ metadataLocation, location }: TableOrigin): string {
  // Local tables never move, though they may keep their metadata outside their location.
  const local = schemeOf(metadataLocation) === 'bergy' && schemeOf(location) === 'bergy';
  const root = tableRootOf(metadataLocation);
  const inPlace = metadataLocation.startsWith(asFolder(location)) && !metadataLocation.startsWith(`${root}/metadata/`);
  return local || inPlace ? location : root;
}

/** Resolves recorded paths. Its results are locations, which must not be resolved again. */
export function createResolver(origin: TableOrigin): (path: string) => string {
  const mapped = [...(origin.pathMap ?? [])].map(([from, to]) => ({ from: asFolder(from), spelling: spell(from), to }));
  const byText = mapped.toSorted((a, b) => b.from.length - a.from.length);
  const root = currentRoot(origin);
  const bySpelling = [
    ...mapped.toSorted((a, b) => b.spelling.path.length - a.spelling.path.length),
    { spelling: spell(origin.location), to: root },
    { spelling: spell(root), to: root },
  ];
  return (path) => {
    if (path === origin.metadataLocation) return path;
    const exact = byText.find(({ from }) => asFolder(path).startsWith(from));
    if (exact) return joinLocation(exact.to, path.slice(exact.from.length));
    const file = spell(path);
    for (const { spelling, to } of bySpelling) {
      const rest = below(spelling, file);
      if (rest !== undefined) return joinLocation(to, rest);
    }
    if (isHttp(path)) return joinLocation(file.store, file.path.slice(1));
    if (isOnDisk(root) && isOnDisk(path)) return `file:${file.path}`;
    return path;
  };
}

function isOnDisk(location: string): boolean {
  return schemeOf(location) === 'file' || location.startsWith('/');
}

/**
 * A table reaches the web and its own kind of store, so one from the web never reaches local files. It reaches a bucket
 * only if the user chose that: by opening the table there, by mapping a path to it, or by giving an endpoint or keys.
 */
async function canReach(io: FileIO, origin: TableOrigin, location: string): Promise<boolean> {
  if (isHttp(location)) return true;
  const home = origin.metadataLocation;
  if (providerOf(location)) {
    const chosen = [home, ...Array.from(origin.pathMap ?? [], ([, to]) => to)];
    return chosen.some((each) => spell(each).store === spell(location).store) || !!(await io.serves?.(location));
  }
  if (isOnDisk(home) ? isOnDisk(location) : !isHttp(home) && schemeOf(location) === schemeOf(home)) return true;
  if (schemeOf(location) === DROPPED_SCHEME)
    return [...(origin.pathMap ?? [])].some(([, to]) => location.startsWith(asFolder(to)));
  return schemeOf(location) === 'hdfs' && !!(await io.serves?.(location));
}

export function movedPaths(pathMap: NonNullable<Cause['pathMap']>, isProven: boolean): Cause {
  const argument = `path_map => map(${pathMap.flat().map(quoteString).join(', ')})`;
  return {
    kind: 'moved-paths',
    title: "The table's paths point elsewhere",
    fix: isProven
      ? `The files were found in another place. Register the table with ${argument}.`
      : `Register the table with a path_map from that folder to where the files are now, such as ${argument}.`,
    pathMap,
  };
}

function unreachable(origin: TableOrigin, path: string): BergyError {
  const folder = /^(.*?)\/(data|metadata)\//s.exec(path)?.[1] ?? path.replace(/\/[^/]*$/, '');
  return new BergyError('NOT_FOUND', `The table records the path ${path}, which this page cannot read.`, {
    location: path,
    ...causedBy(movedPaths([[folder, tableRootOf(origin.metadataLocation)]], false)),
  });
}

/** What tells a table from another that was once in its place, and one of its versions from another. */
export type TableIdentity = Pick<TableMetadata, 'tableUuid' | 'lastUpdatedMs'>;

/** A name with a UUID in it is never used twice. Any other is trusted only while the table stays as it is. */
function identityOf({ tableUuid, lastUpdatedMs }: TableIdentity, path: string): string | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (tableUuid === undefined || /\.json(\.gz)?$|^version-hint/.test(name)) return undefined;
  return `${tableUuid} ${/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i.test(name) ? '' : lastUpdatedMs}`;
}

/**
 * Gives a table its resolver, and a FileIO that takes paths as the table records them. With an `identity`, its files
 * count as immutable, and may be cached.
 */
export function tablePaths(store: FileIO, origin: TableOrigin, identity?: TableIdentity): TablePaths {
  const resolve = createResolver(origin);
  const io = delegatingIO(async (path) => {
    const location = resolve(path);
    if (!(await canReach(store, origin, location))) throw unreachable(origin, path);
    return [store, location];
  });
  if (!identity) return { resolve, store, io };
  const about = (path: string, context?: IoContext): IoContext => ({
    ...context,
    identity: identityOf(identity, path),
  });
  return {
    resolve,
    store,
    io: {
      ...io,
      read: (path, context) => io.read(path, about(path, context)),
      readRange: (path, start, end, context) => io.readRange(path, start, end, about(path, context)),
      readTail: (path, count, hint, context) => io.readTail(path, count, hint, about(path, context)),
    },
  };
}
