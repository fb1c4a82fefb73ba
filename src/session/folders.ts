// From the files of a folder or a zip to the tables among them.
import { ByteCache } from '../io/bounded-cache';
import { addDropped, isDropped, type DroppedFile } from '../io/dropped';
import { storageQuota } from '../io/quota';
import type { OpenedFolder, PickedFile } from '../inspect/api/sources';
import { causedBy } from '../spec/diagnosis';
import { BergyError } from '../spec/errors';
import { DELTA } from '../catalog/diagnose';

const INFLATED_BYTES = 128 * 2 ** 20;
/** Each is stored in the local catalog, so a whole disk must not fill that. */
const MOST_HIVE_TABLES = 50;
const METADATA_FILE = /^(|.*?\/)metadata\/[^/]+\.metadata\.json(\.gz)?$/;
const DELTA_LOG = /^(|.*?\/)_delta_log\//;
/** The folder above any `key=value` folders. Hive names its own files like `000000_0`. */
const HIVE_FILE =
  /^((?:[^/=_][^/=]*\/)*)(?:[^/=]+=[^/]*\/)*(?:[^/_][^/]*\.(?:parquet|parq|orc)|\d{6}_\d+(?:_copy_\d+)?)$/i;

const inflated = new ByteCache(INFLATED_BYTES);
let zipsOpened = 0;

export function filesOfFolder(picked: readonly PickedFile[]): DroppedFile[] {
  return picked.map(({ path, file }) => {
    return { path, size: file.size, modifiedMs: (file as Partial<File>).lastModified, open: async () => file };
  });
}

export async function filesOfZip(blob: Blob, name: string): Promise<DroppedFile[]> {
  const { blobSource, readZip } = await import('../formats/zip/read');
  const zip = ++zipsOpened;
  return (await readZip(blobSource(blob), name, (await storageQuota()).quota)).map(({ path, size, read }) => {
    const key = `${zip} ${path}`;
    let reading: Promise<Uint8Array> | undefined;
    const load = async (): Promise<Uint8Array> => {
      const bytes = await read();
      inflated.set(key, bytes);
      return bytes;
    };
    return {
      path,
      size,
      open: async () => inflated.get(key) ?? (reading ??= load().finally(() => (reading = undefined))),
    };
  });
}

/** Each ends in a slash, or is empty for the top. */
function foldersOf(paths: readonly string[], pattern: RegExp): string[] {
  return [...new Set(paths.flatMap((path) => pattern.exec(path)?.[1] ?? []))].sort();
}

function outside(folders: readonly string[], paths: readonly string[]): string[] {
  const taken = new Set(folders);
  const isInside = (path: string): boolean =>
    taken.has('') || [...path.matchAll(/\//g)].some(({ index }) => taken.has(path.slice(0, index + 1)));
  return paths.filter((path) => !isInside(path));
}

function partsOf(folder: string): string[] {
  return folder.split('/').slice(0, -1);
}

function plainName(text: string): string {
  return (
    text
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('_') ?? 'files'
  );
}

/** Moves paths so that each table has a namespace, and no needless one above that. */
function placing(tables: readonly string[], title: string): (path: string) => string {
  const depth = tables.reduce((least, table) => Math.min(least, partsOf(table).length), Infinity);
  if (tables.length === 0) return (path) => path;
  if (depth < 2) return (path) => `db/${depth === 0 ? `${title}/` : ''}${path}`;
  const above = partsOf(tables[0]).slice(0, depth - 2);
  while (!tables.every((table) => table.startsWith([...above, ''].join('/')))) above.pop();
  const prefix = [...above, ''].join('/');
  return (path) => (path.startsWith(prefix) ? path.slice(prefix.length) : `.above/${path}`);
}

/** Makes the files readable, if there is a table among them. `taken` holds names in lower case. */
export function openFolder(given: string, all: readonly DroppedFile[], taken: ReadonlySet<string>): OpenedFolder {
  const files = all.filter(({ path }) => !/(^|\/)(\.|__MACOSX\/)/.test(path));
  const paths = files.map(({ path }) => path);
  const tables = foldersOf(paths, METADATA_FILE);
  // Read as plain files, a Delta table would give its deleted rows too.
  const deltaTables = foldersOf(paths, DELTA_LOG);
  const plain = foldersOf(outside([...tables, ...deltaTables], paths), HIVE_FILE);
  const hiveTables = plain.length > MOST_HIVE_TABLES ? [] : plain;
  if (tables.length === 0 && hiveTables !== plain) {
    throw new BergyError(
      'LIMIT',
      `${given} has Parquet or ORC files in more than ${MOST_HIVE_TABLES} separate folders.`,
      {
        hint: 'Each would become a table. Open a folder further down.',
      },
    );
  }
  if (tables.length + hiveTables.length === 0) {
    const hint = "Open a table's whole folder, with its metadata/*.metadata.json, or a folder of Parquet or ORC files.";
    const details = deltaTables.length > 0 ? causedBy(DELTA) : { hint };
    throw new BergyError('NOT_FOUND', `There is no table that Bergy reads in ${given}.`, details);
  }
  const title = plainName(given.replace(/\.zip$/i, ''));
  let name = title;
  for (let copy = 2; taken.has(name) || isDropped(name); copy++) name = `${title}_${copy}`;
  const place = placing(tables, title);
  const warehouse = addDropped(
    name,
    files.map((file) => ({ ...file, path: place(file.path) })),
  );
  return {
    name,
    warehouse,
    tables: tables.map((table) => partsOf(place(table))),
    hiveTables: hiveTables.map((folder) => ({
      name: plainName(partsOf(folder).at(-1) ?? title),
      location: `${warehouse}/${place(folder)}`.replace(/\/$/, ''),
    })),
  };
}
