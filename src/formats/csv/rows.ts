// The data rows of one chunk of a delimited file.
import { formatCount, plural } from '../../spec/amounts';
import type { Chunk } from '../text/chunks';
import { excerpt, lineError, question, type Question } from '../text/question';
import type { Layout } from './layout';
import { checkQuotes, isBlank, parseRecords } from './records';

export interface RowOptions {
  readonly totals_row?: 'skip' | 'keep';
  readonly short_rows?: 'fill';
}

export interface DataRows {
  readonly rows: readonly string[][];
  readonly questions: readonly Question[];
  lineOf(row: number): number;
}

const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt|totale|totaal|итого|всего|合计|合計):?$/i;

export function dataRows(chunk: Chunk, layout: Layout, options: RowOptions): DataRows {
  const records = parseRecords(chunk, layout);
  checkQuotes(records);
  const { names, leastCells, firstRow } = layout;
  const all = records.rows;
  const questions: Question[] = [];
  let end = all.length;

  const lastRow = chunk.last ? all.findLastIndex((row) => !isBlank(row)) : -1;
  if (lastRow >= (chunk.line === 1 ? firstRow : 0)) {
    const isTotal = TOTAL.test(all[lastRow].find(Boolean)!);
    if (isTotal && !options.totals_row) {
      const text = `Line ${formatCount(records.lineOf(lastRow))} is ${excerpt(all[lastRow].filter(Boolean).join(', '))}. Is it a row of totals?`;
      questions.push(question('totals_row', text, { skip: 'Leave it out', keep: 'It is data' }));
    }
    if (options.totals_row ? options.totals_row === 'skip' : isTotal) end = lastRow;
  }

  const rows: string[][] = [];
  let fills = options.short_rows !== undefined;
  for (let i = chunk.line === 1 ? firstRow : 0; i < end; i++) {
    const row = all[i];
    if (isBlank(row)) continue;
    if (row.length > names.length && !isBlank(row.slice(names.length))) {
      const problem = `has ${plural(row.length, 'cell')}, and the table has ${plural(names.length, 'column')}`;
      const hint =
        'Put quotes around a value that holds the separator. If the header is misread, set delimiter or skip.';
      throw lineError('CORRUPT', records.lineOf(i), problem, hint);
    }
    if (row.length < leastCells && !fills) {
      const text = `Line ${formatCount(records.lineOf(i))} has only ${row.length} of ${leastCells} cells: ${excerpt(row.join(layout.delimiter))}. Is it whole?`;
      questions.push(question('short_rows', text, { fill: 'Yes, fill short rows with NULL' }));
      fills = true;
    }
    while (row.length < names.length) row.push('');
    rows.push(row);
  }
  return { rows, questions, lineOf: (row) => records.lineOf(all.indexOf(rows[row])) };
}
