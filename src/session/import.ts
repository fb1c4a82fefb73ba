// The inspector's calls for the Import dialog.
import { typeName } from '../exec/types';
import type { ImportPreview, ImportRequest } from '../inspect/api/import';
import { addDropped, type DroppedFile } from '../io/dropped';
import type { Job } from '../runtime/job';
import { hasCode } from '../spec/errors';
import type { SessionState } from '../sql/context';
import { openFileTable } from '../sql/import/open';
import { filesOfFolder } from './folders';
import { columnsOf, encodeRows, outputOf } from './output';

/** No dropped folder gets a name with a dash. */
const FOLDER = 'my-files';
const PREVIEW_ROWS = 50;

const offered = new Map<string, DroppedFile>();

/** It takes the place of an earlier file of that name, so that the same statement can run again. */
export function offerFile(name: string, file: Blob): string {
  offered.set(name, filesOfFolder([{ path: name, file }])[0]);
  return `${addDropped(FOLDER, [...offered.values()])}/${name}`;
}

export async function previewImport(request: ImportRequest, state: SessionState, job: Job): Promise<ImportPreview> {
  const { fields, read, ...about } = await openFileTable(request, state, job, true);
  const columns = columnsOf(outputOf({ fields, batches: [] })).map((column, i) => ({
    ...column,
    sqlType: typeName(fields[i].type),
  }));
  try {
    for await (const batch of read([...fields.keys()], job))
      return { ...about, columns, rows: encodeRows(outputOf({ fields, batches: [batch] }), 0, PREVIEW_ROWS) };
    return { ...about, columns, rows: [] };
  } catch (error) {
    if (!hasCode(error, 'EXECUTION')) throw error;
    return { ...about, columns, rows: [], error: error.toData() };
  }
}
