// A fork is a local table that starts with another table's snapshots, and so with its files.
import { delegatingIO } from '../../io/delegate';
import type { FileIO } from '../../io/file-io';
import { asFolder } from '../../io/location';
import { tablePaths, type TableIdentity } from '../../io/resolver';
import { BergyError } from '../../spec/errors';
import { currentSchema } from '../../spec/metadata';
import type { Properties, TableMetadata } from '../../spec/model';
import { applyUpdates } from '../apply';
import { columnNames } from '../layout';
import { checkProperties, requestedFormatVersion, storedProperties } from '../properties';
import type { Fork, Table } from '../table';

/** These would send the fork's files to the source's folders, or keep it from deleting its own. */
const NOT_INHERITED = [
  'write.data.path',
  'write.metadata.path',
  'write.folder-storage.path',
  'write.object-storage.path',
  'write.location-provider.impl',
  'gc.enabled',
];

export function isInside(folder: string, path: string): boolean {
  return asFolder(path).startsWith(asFolder(folder)) && !/\/\.\.?(\/|$)/.test(path.slice(folder.length));
}

/** `catalog` names the source's catalog, where that is not the fork's. */
export function forkOf(source: Table, home: string, catalog?: string): Fork {
  const { metadataLocation, metadata, fork, identifier } = source;
  if (isInside(home, metadata.location) || isInside(metadata.location, home)) {
    throw new BergyError('ANALYSIS', `The fork's location ${home} overlaps that of its source.`, {
      hint: 'Leave the location out.',
    });
  }
  const ancestors = [...(fork?.ancestors ?? []), ...(metadata.tableUuid === undefined ? [] : [metadata.tableUuid])];
  if (fork) return { ...fork, home, ancestors, inheritedHomes: [...fork.inheritedHomes, fork.home] };
  const origin = source.origin ?? { metadataLocation, location: metadata.location };
  const lender = catalog === undefined ? undefined : { catalog, identifier, uuid: metadata.tableUuid };
  return { home, ancestors, inheritedHomes: [], origin, lender };
}

export function forkMetadata(
  source: TableMetadata,
  { uuid, location, properties, nowMs }: { uuid: string; location: string; properties: Properties; nowMs: number },
): TableMetadata {
  const given = storedProperties(properties);
  checkProperties(given, columnNames(currentSchema(source)));
  return applyUpdates(
    { ...source, metadataLog: [] },
    [
      { action: 'assign-uuid', uuid },
      { action: 'upgrade-format-version', formatVersion: requestedFormatVersion(properties) ?? source.formatVersion },
      { action: 'set-location', location },
      { action: 'remove-properties', removals: NOT_INHERITED },
      { action: 'set-properties', updates: given },
    ],
    nowMs,
  );
}

/** A file's folder tells whether it is the fork's own, so its files cannot go anywhere else. */
export function checkAtHome({ home }: Fork, { location, properties }: TableMetadata): void {
  for (const path of [location, properties.get('write.data.path'), properties.get('write.metadata.path')]) {
    if (path === undefined || isInside(home, path)) continue;
    throw new BergyError('UNSUPPORTED', `A fork cannot keep its files at ${path}.`, {
      hint: `Choose a folder below ${home}/.`,
      location: path,
    });
  }
}

/** Reads inherited paths as the source did, from the store that `inherited` gives. Changes only the fork's own. */
export function forkPaths(
  local: FileIO,
  fork: Fork,
  identity: TableIdentity,
  inherited: () => Promise<FileIO>,
): Pick<Table, 'io' | 'store' | 'resolve'> {
  const homes = [fork.home, ...fork.inheritedHomes];
  const isLocal = (path: string): boolean => homes.some((home) => isInside(home, path));
  const source = tablePaths(
    delegatingIO(async (location) => [await inherited(), location]),
    fork.origin,
    identity,
  );
  const own = delegatingIO((path) => {
    if (isInside(fork.home, path)) return [local, path];
    throw new BergyError('READ_ONLY', `A fork cannot change ${path}, which is not its own.`, { location: path });
  });
  const any = delegatingIO((path) => [isLocal(path) ? local : source.io, path]);
  return {
    store: local,
    resolve: (path) => (isLocal(path) ? path : source.resolve(path)),
    io: { ...any, write: own.write, create: own.create, delete: own.delete },
  };
}
