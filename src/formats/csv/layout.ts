// Finds the table in the top of a delimited file: its separator, and its header below any titles.
import { plural } from '../../spec/amounts';
import { BergyError } from '../../spec/errors';
import { parseNumeral } from '../text/numbers';
import { isMissingMark, isTyped } from '../text/profile';
import { excerpt, question, type Question } from '../text/question';
import { isBlank, parseRecords, type Dialect } from './records';

export interface LayoutOptions {
  readonly delimiter?: string;
  readonly quoted?: boolean;
  readonly skip?: number;
  readonly header?: boolean;
  readonly units_row?: 'skip' | 'keep';
}

export interface Layout extends Dialect {
  /** As written, so some may be empty or alike. */
  readonly names: readonly string[];
  /** The cells that a row must have. */
  readonly leastCells: number;
  /** The rows above the data. */
  readonly firstRow: number;
  readonly questions: readonly Question[];
  readonly notes: readonly string[];
}

/** A comma is last, as it also occurs in the numbers and the text of the others. */
const DELIMITERS = ['\t', ';', '|', ','];
const SEP_LINE = /^"?sep=(.)"?[,;\t]*(?=[\r\n])/i;
const TOP_CHARACTERS = 2 ** 18;
const TOP_ROWS = 200;
const MOST_TITLE_ROWS = 30;

type Row = readonly string[];

const filled = (row: Row): number => row.filter((cell) => cell !== '').length;
const isLabel = (cell: string): boolean => !isTyped(cell) || /^(19|20)\d\d$/.test(cell);

/** The one that cuts the most rows into the same number of cells. */
function findDelimiter(text: string, quoted: boolean): string {
  const lines = text.split(/[\r\n]+/, TOP_ROWS).filter(Boolean);
  const isOneColumn = !/[\t;|,]/.test(lines[0] ?? '') && lines.slice(1).every((line) => parseNumeral(line, true));
  if (isOneColumn) return ';';
  const scores = DELIMITERS.map((delimiter) => {
    const { rows, badRow = Infinity } = parseRecords({ text, line: 1 }, { delimiter, quoted });
    const top = rows.slice(0, TOP_ROWS).filter((row) => !isBlank(row));
    const counts = new Map<number, number>();
    for (const { length } of top) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
    const [cells, count] = [...counts].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0]);
    const hasHeader = top.slice(0, MOST_TITLE_ROWS).some((row) => row.length === cells && row.every(isLabel));
    return count * (hasHeader ? 2 : 1) * (badRow < Math.min(TOP_ROWS, rows.length - 1) ? 0.5 : 1);
  });
  const best = Math.max(...scores);
  return best === 0 ? ',' : DELIMITERS[scores.indexOf(best)];
}

/** A row is a title if it is far emptier than a row of names below it, or emptier and set off by a blank row. */
function findHeader(rows: readonly Row[], first: number): number {
  let header = first;
  for (let row = first + 1; row < Math.min(rows.length, first + MOST_TITLE_ROWS); row++) {
    const [above, cells] = [rows.slice(first, row), filled(rows[row])];
    const isSetOff = isBlank(rows[row - 1]);
    const most = Math.max(...above.map(filled));
    const hasData = above.slice(header - first + 1).some((each) => filled(each) > 2 && !each.every(isLabel));
    // One row that is too long is a bad row, and no header.
    const below = rows.slice(row + 1, row + 1 + MOST_TITLE_ROWS).filter((each) => !isBlank(each));
    const isFollowed = 2 * below.filter(({ length }) => length >= cells).length > below.length;
    if (cells <= most || hasData || !isFollowed) continue;
    // Text above more text may as well be the first row of data.
    const headsValues = below.some((each) => each.some((cell, i) => !isLabel(cell) && rows[row][i] !== ''));
    const isSparse = most <= cells / 2 && (headsValues || rows[first].length < cells);
    const isTitled = rows[row].every(isLabel) ? isSetOff || isSparse : most === 1 && isSetOff;
    // A pair of an unnamed index and one column is a header itself.
    if (isTitled && !(rows[first].length === 2 && rows[first][0] === '')) header = row;
  }
  return header;
}

function isUnitsRow([row, ...below]: readonly Row[]): boolean {
  if (below.length < 2 || row.some((cell) => cell.length > 12 || isTyped(cell))) return false;
  return row.some((cell, i) => !isMissingMark(cell) && below.every((each) => isTyped(each[i] ?? '')));
}

export function findDialect(text: string, options: LayoutOptions): Dialect {
  const { quoted = true, skip = 0 } = options;
  const top = text.slice(0, TOP_CHARACTERS);
  const table = top
    .split(/\r\n?|\n/)
    .slice(skip)
    .join('\n');
  return { quoted, delimiter: options.delimiter ?? SEP_LINE.exec(top)?.[1] ?? findDelimiter(table, quoted) };
}

/** `text` is the file's first chunk. */
export function findLayout(text: string, dialect: Dialect, options: LayoutOptions): Layout {
  const { rows, lineOf } = parseRecords({ text, line: 1 }, dialect);
  const { skip } = options;
  const start = skip ?? (SEP_LINE.test(text) ? 1 : 0);
  const first = rows.findIndex((row, i) => i >= start && !isBlank(row));
  if (first < 0)
    throw new BergyError('CORRUPT', 'The file is empty.', { hint: 'Export it again: it has not even a header.' });
  const top = skip === undefined && options.header !== false ? findHeader(rows, first) : first;
  const shown = (row: number): string => excerpt(rows[row].filter(Boolean).join(', '));
  const questions: Question[] = [];
  const notes = top > first ? [`Left out ${plural(lineOf(top) - 1, 'line')} above the header: ${shown(first)}.`] : [];

  const next = rows[top + 1] ?? [];
  if (
    skip === undefined &&
    options.header !== false &&
    filled(rows[top]) === 1 &&
    filled(next) > 2 &&
    next.every(isLabel)
  ) {
    const text = `Line ${lineOf(top)} has only ${shown(top)}. Is it a title?`;
    questions.push(question('skip', text, { [top + 1]: 'Leave it out', [top]: 'It is the header' }));
  }

  const looksLikeData = !rows[top].every(isLabel);
  if (options.header === undefined && looksLikeData) {
    const text = `Line ${lineOf(top)} has values such as ${excerpt(rows[top].find((cell) => !isLabel(cell))!)}. Is it the header?`;
    questions.push(question('header', text, { true: 'It names the columns', false: 'It is data' }));
  }
  const hasHeader = options.header ?? !looksLikeData;
  const names = rows[top].map((name) => (hasHeader ? name.trim() : ''));
  const leastCells = hasHeader ? names.findLastIndex(Boolean) + 1 : names.length;

  let firstRow = hasHeader ? top + 1 : top;
  const isUnits = hasHeader && isUnitsRow(rows.slice(firstRow, firstRow + 20).filter((row, i) => !i || !isBlank(row)));
  if (isUnits && !options.units_row) {
    const text = `Line ${lineOf(firstRow)} has ${shown(firstRow)} above numbers or dates. Is it a row of units?`;
    questions.push(question('units_row', text, { skip: 'Leave it out', keep: 'It is data' }));
  }
  if (options.units_row ? options.units_row === 'skip' : isUnits) firstRow++;
  return { ...dialect, names, leastCells, firstRow, questions, notes };
}
