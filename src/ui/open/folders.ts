// From a folder or a zip on this device to the statements that make its tables appear.
import type { OpenedFolder, PickedFile } from '../../inspect/api/sources';
import { BergyError } from '../../spec/errors';
import { quoteParts, quoteString } from '../../spec/quote';
import type { Scope } from '../catalog/names';
import { catalogStatement } from '../connect/properties';
import type { Workbench } from '../workbench/workbench.svelte';
import { freeName, type LocalFolder } from './register';

async function filesBelow(entry: FileSystemEntry, signal: AbortSignal, onFile: () => void): Promise<PickedFile[]> {
  signal.throwIfAborted();
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    onFile();
    return [{ path: entry.fullPath.replace(/^\//, ''), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  // A folder's entries come a hundred or so at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map((each) => filesBelow(each, signal, onFile)))));
  }
}

/** Hands the files to the session, which reads them where they lie. */
export async function handOver(
  bench: Workbench,
  folder: LocalFolder,
  signal: AbortSignal,
  onFile: () => void,
): Promise<OpenedFolder> {
  const { inspect } = bench.session;
  if ('zip' in folder) return inspect.openZip(folder.zip.name, folder.zip);
  const files =
    'files' in folder
      ? folder.files.map((file) => ({ path: file.webkitRelativePath, file }))
      : await Promise.all(folder.entries.map((entry) => filesBelow(entry, signal, onFile))).then(
          (all) => all.flat(),
          (cause: unknown) => {
            signal.throwIfAborted();
            throw new BergyError('STORAGE', 'The browser could not read the folder.', {
              hint: 'Check that you may read all of it.',
              cause,
            });
          },
        );
  const tops = new Set(files.map(({ path }) => path.split('/')[0]));
  return inspect.openFolder(tops.size === 1 ? [...tops][0] : 'files', files);
}

/** Each statement, with the name of the first table that it makes appear. */
export function statementsFor(
  { name, warehouse, tables, hiveTables }: OpenedFolder,
  scope: Scope,
): { sql?: string; table: string[] }[] {
  const catalog = catalogStatement(name, Object.entries({ type: 'hadoop', warehouse }));
  const taken: string[] = [];
  return [
    ...tables.slice(0, 1).map((table) => ({ sql: catalog, table: [name, ...table] })),
    ...hiveTables.map(({ name, location, known }) => {
      if (known) return { table: known };
      const free = freeName(name, scope, taken);
      taken.push(free);
      const table = ['test', 'db', free];
      return { sql: `CREATE TABLE ${quoteParts(table)} USING hive LOCATION ${quoteString(location)}`, table };
    }),
  ];
}
