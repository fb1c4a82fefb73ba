import type { Json, ResultColumn } from '../../session/api';
import { isNumeric, shortTypeText } from '../common/type-text';
import { cellText } from './cell-text';

/** All in rem. */
const PADDING = 1.75;
const MIN_WIDTH = 4.5;
const MAX_TEXT_WIDTH = 24;

let canvas: CanvasRenderingContext2D | null;

/** The width in rem that shows a column's heading and these rows. Text may be cut off, a number never. */
export function fittingWidth(column: ResultColumn, index: number, rows: Json[][]): number {
  const texts = rows.map((row) => cellText(row[index], column.type, { limit: 80 }));
  const longest = texts.sort((a, b) => b.length - a.length).slice(0, 3);
  const widest = Math.max(
    textWidth(column.name, 600),
    textWidth(shortTypeText(column.type), 400),
    // The grid sets all digits at the width of a zero.
    ...longest.map((text) => textWidth(text.replace(/\d/g, '0'), 400) * 1.04),
  );
  return Math.max(MIN_WIDTH, PADDING + (isNumeric(column.type) ? widest : Math.min(widest, MAX_TEXT_WIDTH)));
}

function textWidth(text: string, weight: number): number {
  canvas ??= document.createElement('canvas').getContext('2d');
  if (!canvas) return text.length / 2;
  canvas.font = `${weight} 13px ${getComputedStyle(document.body).fontFamily}`;
  return canvas.measureText(text).width / 16;
}
