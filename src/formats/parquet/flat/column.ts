// Reads rows of one column from a run of its pages. A page that holds no wanted row is never unpacked.
import { free } from '../../../spec/bytes';
import { sumOf } from '../../../spec/collections';
import { BergyError } from '../../../spec/errors';
import { buffersOf, type Column, type Values } from '../../columns/batch';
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

/** The rows that are asked for only move forwards. */
export class ColumnReader {
  private readonly pages: DataPage[] = [];
  private readonly dictionaryPage: Page | undefined;
  private values: Values | undefined;
  private first = 0;
  /** Places and codes that were made for the current morsel. */
  private readonly made: Int32Array[] = [];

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
    return { dictionary: this.dictionary(), codes: this.joined(within.map((page) => this.places(page, start, end)!)) };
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
        const places = mapRows(rows.subarray(from, to), start - page.start, this.decoded(page).places);
        if (places.buffer !== rows.buffer) this.made.push(places);
        parts.push({ page, places });
        from = to;
      }
    }
    const decode = (codes: Int32Array): Column => decodeDictionary({ dictionary: this.dictionary(), codes });
    if (parts.length > 0 && parts.every(({ page }) => !page.values!.pick))
      return decode(this.joined(parts.map(({ places }) => places!)));
    const columns = parts.map(({ page, places }) => page.values!.pick?.(places) ?? decode(places!));
    if (columns.length === 1) return columns[0];
    const whole = concatColumns(columns, rows?.length ?? end - start);
    // Without places, a column is its page's own.
    buffersOf({ length: 0, columns: columns.filter((_, i) => parts[i].places) }).forEach(free);
    return whole;
  }

  /** Frees what only the rows before `row` needed. */
  release(row: number): void {
    const { pages } = this;
    for (const { buffer } of this.made.splice(0)) free(buffer);
    for (; this.first < pages.length && pages[this.first].end <= row; this.first++) {
      pages[this.first].values?.release();
      pages[this.first].values = undefined;
    }
    if (this.first === pages.length && ArrayBuffer.isView(this.values)) free(this.values.buffer);
  }

  private joined(parts: readonly Int32Array[]): Int32Array {
    if (parts.length === 1) return parts[0];
    const all = new Int32Array(sumOf(parts, (part) => part.length));
    parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
    this.made.push(all);
    return all;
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
    while (pages[this.first].end <= start) this.first++;
    let last = this.first;
    while (pages[last].end < end) last++;
    return pages.slice(this.first, last + 1);
  }
}
