import type { Json, ResultColumn } from '../../session/api';
import { inertInSheet } from '../../spec/quote';
import { clamp } from '../common/numbers';
import { cellText } from './cell-text';

export interface Cell {
  row: number;
  column: number;
}

/** A rectangle of cells. The ends are exclusive. */
export interface Block {
  rowStart: number;
  rowEnd: number;
  columnStart: number;
  columnEnd: number;
}

export function blockBetween(a: Cell, b: Cell): Block {
  return {
    rowStart: Math.min(a.row, b.row),
    rowEnd: Math.max(a.row, b.row) + 1,
    columnStart: Math.min(a.column, b.column),
    columnEnd: Math.max(a.column, b.column) + 1,
  };
}

export function contains(block: Block, row: number, column: number): boolean {
  return row >= block.rowStart && row < block.rowEnd && column >= block.columnStart && column < block.columnEnd;
}

/** Where a key leads, as in a spreadsheet. `far` is whether Ctrl or ⌘ is held. */
export function moveCell(from: Cell, key: string, far: boolean, last: Cell, pageRows: number): Cell | undefined {
  const step = far ? Infinity : 1;
  const moves: Record<string, [number, number] | undefined> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-pageRows, 0],
    PageDown: [pageRows, 0],
    Home: [far ? -Infinity : 0, -Infinity],
    End: [far ? Infinity : 0, Infinity],
  };
  const move = moves[key];
  return move && { row: clamp(from.row + move[0], 0, last.row), column: clamp(from.column + move[1], 0, last.column) };
}

/** Tab-separated text as spreadsheets paste it: a null is an empty field. One cell alone is copied as it is. */
export function toTsv(rows: Json[][], columns: ResultColumn[], withHeader: boolean): string {
  const isAlone = !withHeader && rows.length === 1 && columns.length === 1;
  const textOf = (value: Json, { type }: ResultColumn): string => {
    const text = value === null ? '' : cellText(value, type);
    return type === 'string' && !isAlone ? inertInSheet(text) : text;
  };
  const lines = rows.map((row) => row.map((value, i) => textOf(value, columns[i])));
  if (withHeader) lines.unshift(columns.map(({ name }) => inertInSheet(name)));
  if (isAlone) return lines[0][0];
  const field = (text: string): string => (/[\t\n\r]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return lines.map((line) => line.map(field).join('\t')).join('\n');
}
