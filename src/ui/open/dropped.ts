// What the page does with files that are dropped on it or picked, by their kind.
import { BergyError } from '../../spec/errors';
import { importing } from '../import/importing.svelte';
import { lessonRoute } from '../lessons/route.svelte';
import type { Workbench } from '../workbench/workbench.svelte';

interface Handler {
  takes(file: File): boolean;
  open(file: File, bench: Workbench): void | Promise<void>;
}

export async function viewFile(file: File, bench: Workbench): Promise<void> {
  const buffer = await file.arrayBuffer().catch(() => {
    const hint = 'Drop a file that fits in memory.';
    throw new BergyError('STORAGE', `The browser could not read ${file.name}.`, { hint });
  });
  bench.inspection.openFile(await bench.session.inspect.openFile(file.name, new Uint8Array(buffer)));
}

/** A plain Parquet file goes to the viewer, which offers to import it. */
const DATA_FILE = /\.([ct]sv|tab|txt|json|jsonl|ndjson)(\.gz)?$|\.parquet\.gz$|\.xlsx?$/i;

/** The first that takes a file gets it. */
const HANDLERS: readonly Handler[] = [
  {
    takes: ({ name }) => /\.zip$/i.test(name),
    open: (zip, bench) => void (bench.openRequest = { url: '', folder: { zip } }),
  },
  { takes: ({ name }) => /\.(md|markdown)$/i.test(name), open: (file) => lessonRoute.open(file) },
  {
    takes: ({ name }) => DATA_FILE.test(name) && !/\.metadata\.json(\.gz)?$/i.test(name),
    open: (file) => void (importing.request = { file }),
  },
  { takes: () => true, open: viewFile },
];

export async function openFile(file: File, bench: Workbench): Promise<void> {
  await HANDLERS.find(({ takes }) => takes(file))!.open(file, bench);
}

/** It must be called during the drop, as the browser then empties `transfer`. */
export async function openDropped(transfer: DataTransfer, bench: Workbench): Promise<void> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  const [file, ...others] = transfer.files;
  if (entries.some(({ isDirectory }) => isDirectory)) bench.openRequest = { url: '', folder: { entries } };
  else if (others.length === 0 && importing.request) importing.request = { file };
  else if (others.length === 0) await openFile(file, bench);
  else
    throw new BergyError('UNSUPPORTED', 'Bergy opens one file at a time.', { hint: 'Drop just one, or their folder.' });
}
