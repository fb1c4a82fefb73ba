// Reads rows of one column from a run of its pages. A page that holds no wanted row is never unpacked.
import { BergyError } from '../../../spec/errors';
import type { Column, Values } from '../../columns/batch';
import { decodeDictionary, type Encoding } from '../../columns/dictionary';
import type { Selection } from '../../columns/morsel';
import { concatColumns } from '../../columns/select';
import type { Page } from '../pages';
import { decodeDataPage, decodeDictionaryPage, isDictionaryCoded, type Leaf, type PageValues } from './page';

interface DataPage {
  readonly page: Page;
  /** Rows of the row group. */
  readonly start: number;
  readonly end: number;
  values?: PageValues;
}

/** The rows, each moved by `shift` and then looked up in `through`. */
function mapRows(rows: Int32Array, shift: number, through: Int32Array | undefined): Int32Array {
  if (!through && shift === 0) return rows;
  const mapped = new Int32Array(rows.length);
  if (through) for (let i = 0; i < rows.length; i++) mapped[i] = through[rows[i] + shift];
  else for (let i = 0; i < rows.length; i++) mapped[i] = rows[i] + shift;
  return mapped;
}

function sequence(from: number, to: number): Int32Array {
  const rows = new Int32Array(to - from);
  for (let i = 0; i < rows.length; i++) rows[i] = from + i;
  return rows;
}

function joined(parts: readonly Int32Array[]): Int32Array {
  if (parts.length === 1) return parts[0];
  const all = new Int32Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

/** The rows that are asked for only move forwards. */
export class ColumnReader {
  private readonly pages: DataPage[] = [];
  private readonly dictionaryPage: Page | undefined;
  private values: Values | undefined;
  private first = 0;

  /** The data pages must hold the rows from `firstRow` up to `endRow`. */
  constructor(
    private readonly leaf: Leaf,
    pages: readonly Page[],
    firstRow: number,
    endRow: number,
  ) {
    this.dictionaryPage = pages.find(({ kind }) => kind === 'dictionary');
    let start = firstRow;
    for (const page of pages) {
      if (page.kind !== 'data' || page.valueCount === 0) continue;
      this.pages.push({ page, start, end: (start += page.valueCount) });
    }
    if (start !== endRow) throw new BergyError('CORRUPT', 'its pages do not hold the rows that its footer says');
  }

  /** Where the last page that ends within these rows does. A morsel that ends there joins no pages. */
  lastBreak(start: number, end: number): number {
    const within = this.overlapping(start, end);
    return within.findLast((page) => page.end <= end)?.end ?? end;
  }

  encoding(start: number, end: number): Encoding | undefined {
    const within = this.overlapping(start, end);
    if (!this.dictionaryPage || !within.every(({ page }) => isDictionaryCoded(page))) return undefined;
    return { dictionary: this.dictionary(), codes: joined(within.map((page) => this.places(page, start, end)!)) };
  }

  /** `rows` count from `start`. */
  column(start: number, end: number, rows: Selection): Column {
    const parts: { page: DataPage; places: Selection }[] = [];
    let from = 0;
    for (const page of this.overlapping(start, end)) {
      if (!rows) parts.push({ page, places: this.places(page, start, end) });
      else if (rows[from] < page.end - start) {
        let to = end <= page.end ? rows.length : from;
        while (to < rows.length && rows[to] < page.end - start) to++;
        parts.push({ page, places: mapRows(rows.subarray(from, to), start - page.start, this.decoded(page).places) });
        from = to;
      }
    }
    const decode = (codes: Int32Array): Column => decodeDictionary({ dictionary: this.dictionary(), codes });
    if (parts.length > 0 && parts.every(({ page }) => !page.values!.pick))
      return decode(joined(parts.map(({ places }) => places!)));
    const columns = parts.map(({ page, places }) => page.values!.pick?.(places) ?? decode(places!));
    return columns.length === 1 ? columns[0] : concatColumns(columns, rows?.length ?? end - start);
  }

  private dictionary(): Values {
    return (this.values ??= decodeDictionaryPage(this.dictionaryPage, this.leaf));
  }

  private decoded(page: DataPage): PageValues {
    return (page.values ??= decodeDataPage(page.page, this.leaf, () => this.dictionary()));
  }

  /** Of those of the rows that are in the page. */
  private places(page: DataPage, start: number, end: number): Selection {
    const { places } = this.decoded(page);
    if (start <= page.start && end >= page.end) return places;
    const [from, to] = [Math.max(start, page.start) - page.start, Math.min(end, page.end) - page.start];
    return places?.subarray(from, to) ?? sequence(from, to);
  }

  private overlapping(start: number, end: number): DataPage[] {
    const { pages } = this;
    while (pages[this.first].end <= start) pages[this.first++].values = undefined;
    let last = this.first;
    while (pages[last].end < end) last++;
    return pages.slice(this.first, last + 1);
  }
}
