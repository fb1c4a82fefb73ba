// Delimited text to rows of cells.
import Papa from 'papaparse';
import { countBreaks, type Chunk } from '../text/chunks';
import { lineError } from '../text/question';

export interface Dialect {
  /** One character. */
  readonly delimiter: string;
  /** Whether `"` encloses a cell. */
  readonly quoted: boolean;
}

export interface Records {
  readonly rows: string[][];
  /** The first row whose quotes are malformed. */
  readonly badRow?: number;
  /** It counts from the chunk's start, so it is for messages only. */
  lineOf(row: number): number;
}

function opensCell(text: string, quote: number, delimiter: string): boolean {
  let before = quote - 1;
  while (text[before] === ' ') before--;
  return before < 0 || text[before] === delimiter || text[before] === '\n' || text[before] === '\r';
}

/** Just after the last line end that is outside quotes. */
export function lastRecordEnd({ text, last }: Chunk, { delimiter, quoted }: Dialect): number {
  if (last) return text.length;
  const spans: number[] = [];
  for (let open = quoted ? text.indexOf('"') : -1; open >= 0;) {
    let close = open;
    if (opensCell(text, open, delimiter)) {
      close = text.indexOf('"', open + 1);
      while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
      if (close < 0) close = text.length;
      spans.push(open, close);
    }
    open = text.indexOf('"', close + 1);
  }
  // A final CR may be half of a CRLF.
  for (let at = text.length - (text.endsWith('\r') ? 2 : 1), span = spans.length - 2; at >= 0; at--) {
    if (span >= 0 && at <= spans[span + 1]) [at, span] = [spans[span], span - 2];
    else if (text[at] === '\n' || text[at] === '\r') return at + 1;
  }
  return 0;
}

/** Outside quotes, makes every line end an LF and takes the spaces from around each cell. */
function tidy(text: string, { delimiter, quoted }: Dialect): string {
  const untidy = ['\r', ` ${delimiter}`, `${delimiter} `, ' \n', '\n '].some((each) => text.includes(each));
  if (!untidy && !text.startsWith(' ') && !text.endsWith(' ')) return text;
  const edge = `[\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}\\r\\n]`;
  const cell = `"(?<=(?:^|${edge}) *")[^"]*(?:""[^"]*)*"|`;
  const spaces = ` (?:(?<=(?:^|${edge}) ) *|(?<!  ) *(?=${edge}|$))`;
  return text.replace(new RegExp(`${quoted ? cell : ''}${spaces}|\\r\\n?`, 'g'), (found) =>
    found[0] === '"' ? found : found[0] === ' ' ? '' : '\n',
  );
}

export function parseRecords({ text, line }: Pick<Chunk, 'text' | 'line'>, dialect: Dialect): Records {
  const { delimiter, quoted } = dialect;
  const { data: rows, errors } = Papa.parse<string[]>(tidy(text, dialect), {
    delimiter,
    newline: '\n',
    fastMode: !quoted,
  });
  const lineOf = (row: number): number => line + row + countBreaks(rows.slice(0, row).join());
  return { rows, badRow: errors[0]?.row, lineOf };
}

export function checkQuotes({ badRow, lineOf }: Records): void {
  if (badRow === undefined) return;
  const hint = 'Close the quote, and double any quote inside. If quotes are ordinary text here, add quoted => false.';
  throw lineError('CORRUPT', lineOf(badRow), 'has a quoted value that does not end where its cell does', hint);
}

export function isBlank(row: readonly string[]): boolean {
  for (const cell of row) if (cell !== '') return false;
  return true;
}
