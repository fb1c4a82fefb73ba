// Tables that live elsewhere and are known by a URL.
import type { FileIO, IoContext } from '../io/file-io';
import { joinLocation, splitQuery } from '../io/location';
import { BergyError, hasCode } from '../spec/errors';
import type { TableMetadata } from '../spec/model';
import { diagnosing } from './diagnose';
import { readMetadata } from './metadata-file';
import type { FoundBy } from './table';
import { fileNameOf, hadoopVersionOf, isMetadataFile, MetadataFolder, VERSION_HINT } from './versions';

export interface Version {
  readonly metadataLocation: string;
  readonly metadata: TableMetadata;
  readonly foundBy?: FoundBy;
  /** When it was found to be the newest. */
  readonly checkedMs?: number;
}

function folderOf(file: string): string {
  const [path, query] = splitQuery(file);
  return path.slice(0, path.lastIndexOf('/') + 1) + query;
}

/** The source may be a table's root, its `metadata/` folder or its version hint. */
function metadataFoldersOf(source: string): string[] {
  if (fileNameOf(source) === VERSION_HINT) return [folderOf(source)];
  const below = joinLocation(source, 'metadata');
  return /\/metadata\/*$/.test(splitQuery(source)[0]) ? [source, below] : [below];
}

async function locate(io: FileIO, source: string, context: IoContext): Promise<[string, FoundBy]> {
  if (isMetadataFile(source)) return [source, 'url'];
  const folders = metadataFoldersOf(source).map((folder) => new MetadataFolder(io, folder, context));
  for (const folder of folders) {
    const current = await folder.current();
    if (current !== undefined) return [current, folder.foundBy];
  }
  const { denied } = folders[0];
  if (denied) throw denied;
  throw new BergyError('NOT_FOUND', `There is no table metadata under ${source}.`, { location: source });
}

async function versionAt(io: FileIO, metadataLocation: string, context: IoContext): Promise<Version> {
  return { metadataLocation, metadata: await readMetadata(io, metadataLocation, context) };
}

/** The version that a metadata file names, or the current one under a table's root. */
export function openSource(io: FileIO, source: string, context: IoContext): Promise<Version> {
  return diagnosing(io, source, context, async (watched) => {
    const [location, foundBy] = await locate(io, source, watched);
    return { ...(await versionAt(io, location, watched)), foundBy };
  });
}

/** The newest version that can be found, given the file that the table was last at. */
export async function reopenSource(io: FileIO, source: string, known: string, context: IoContext): Promise<Version> {
  if (!isMetadataFile(source)) return openSource(io, source, context);
  const folder = new MetadataFolder(io, folderOf(known), context);
  if (hadoopVersionOf(known) !== undefined) {
    // Old versions may have been deleted, so the hint can lie beyond a gap.
    const newest = [await folder.current(), await folder.newestFrom(known)].filter((file) => file !== undefined);
    const byVersion = newest.toSorted((a, b) => (hadoopVersionOf(b) ?? -1) - (hadoopVersionOf(a) ?? -1));
    // A table that was dropped and written again may not have come as far.
    return versionAt(io, byVersion[0], context).catch((error: unknown) =>
      hasCode(error, 'NOT_FOUND') && byVersion.length > 1
        ? versionAt(io, byVersion[1], context)
        : Promise.reject(error),
    );
  }
  const last = await versionAt(io, known, context).catch((error: unknown) =>
    hasCode(error, 'NOT_FOUND') ? error : Promise.reject(error),
  );
  const location = await folder.current();
  const found = location === undefined || location === known ? undefined : await versionAt(io, location, context);
  if (last instanceof BergyError) return found ?? Promise.reject(last);
  const isSameTable = found?.metadata.tableUuid === last.metadata.tableUuid;
  return found && isSameTable && found.metadata.lastUpdatedMs > last.metadata.lastUpdatedMs ? found : last;
}
