import type { Children, FileIO, IoContext } from './file-io';
import { asFolder, isHttp } from './location';

/** Sorts paths from a folder into its files and its folders. A path that ends in a slash is a folder's. */
export function childrenAmong(paths: readonly string[]): Children {
  const names = (inFolder: boolean): string[] => [
    ...new Set(
      paths.filter((path) => path !== '' && path.includes('/') === inFolder).map((path) => path.split('/')[0]),
    ),
  ];
  return { folders: names(true).sort(), files: names(false).sort() };
}

/** One level of a folder, from a whole listing where the store has no cheaper way. */
export async function childrenOf(io: FileIO, folder: string, context?: IoContext): Promise<Children> {
  if (io.children) return io.children(folder, context);
  const paths = (await io.list(folder, context)).map((location) => location.slice(asFolder(folder).length));
  return childrenAmong(isHttp(folder) ? paths.map(decodeURIComponent) : paths);
}
