// `FROM read_file('location', option => value, …)`.
import type { RowSource } from '../../inspect/define';
import type { ImportRequest } from '../../inspect/api/import';
import { BergyError } from '../../spec/errors';
import { quoteString } from '../../spec/quote';
import type { Type } from '../../spec/types';
import type { StatementContext } from '../context';
import type { Constant } from '../table-functions/define';
import { openFileTable } from './open';
import { READ_FILE_PARAMETERS } from './parameters';

export interface FileRows extends RowSource {
  readonly rowCount?: number;
}

function requestOf(args: readonly Constant[]): ImportRequest {
  const hint = "Write read_file('https://host/a.csv', delimiter => ';', types => map('zip', 'string')).";
  const location = args[0]?.value;
  if (typeof location !== 'string' || args.length > READ_FILE_PARAMETERS.length)
    throw new BergyError('ANALYSIS', "read_file takes a file's location, and then options by name.", { hint });
  const request: ImportRequest = { location, options: [], types: [] };
  args.forEach(({ type, value }, i) => {
    const name = READ_FILE_PARAMETERS[i];
    if (i === 0 || value === null) return;
    if (name !== 'types') request.options.push([name, String(value)]);
    else if (type.kind === 'map' && (value as unknown[][]).flat().every((each) => typeof each === 'string'))
      request.types = value as [string, string][];
    else throw new BergyError('ANALYSIS', 'The argument types must map names of columns to types, as text.', { hint });
  });
  return request;
}

export async function readFile(args: readonly Constant[], { state, job }: StatementContext): Promise<FileRows> {
  const request = requestOf(args);
  const { fields, questions, rowCount, read } = await openFileTable(request, state, job, false);
  if (questions.length > 0) {
    const [{ option, text, choices }] = questions;
    const ways = choices.map(({ value, label }) => `${option} => ${quoteString(value)} (${label})`);
    throw new BergyError('ANALYSIS', `${text} Say so with the option ${option}.`, {
      hint: `Add ${ways.join(' or ')}.`,
      location: request.location,
      question: questions[0],
    });
  }
  const all = fields.map(({ name, type }, id) => ({ id, name, type: type as Type, required: false }));
  return {
    fields: all,
    rowCount,
    read: async (job, wanted = all) =>
      read(
        wanted.map(({ id }) => id),
        job,
      ),
  };
}
