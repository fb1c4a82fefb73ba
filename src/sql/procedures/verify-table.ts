import { STRING } from '../../exec/types';
import { subjectOf } from '../../inspect/subject';
import { verifyTable } from '../../inspect/verify/verify';
import { plural } from '../../spec/amounts';
import { rowsResult } from '../result';
import { existingTable, procedure } from './define';

/** A row for each problem, so a sound table gives none. */
export const verifyTableProcedure = procedure(
  { table: existingTable },
  async ({ table: { catalog, table } }, { job }) => {
    const { problems, filesChecked } = await verifyTable(subjectOf(catalog.name, table), job);
    const rows = problems.map(({ file, kind, detail }) => [file.path, file.kind, kind, detail]);
    return {
      ...rowsResult({ file_path: STRING, file_type: STRING, problem: STRING, detail: STRING }, rows),
      message: `Checked ${plural(filesChecked, 'file')}, and found ${plural(problems.length, 'problem')}.`,
    };
  },
);
