/** Browsers cap an element's height, Firefox near 17 million pixels. Taller content is scrolled to scale. */
const MAX_SCROLL_HEIGHT = 8_000_000;

export interface ScrollScale {
  /** The height to give the element that is scrolled. */
  height: number;
  /** The offset into the content at which its end shows. */
  maxOffset: number;
  /** Pixels of content for each pixel scrolled. */
  ratio: number;
}

export function scrollScale(contentHeight: number, viewHeight: number): ScrollScale {
  const height = Math.min(contentHeight, MAX_SCROLL_HEIGHT);
  const maxOffset = Math.max(0, contentHeight - viewHeight);
  return { height, maxOffset, ratio: height === contentHeight ? 1 : maxOffset / (height - viewHeight) };
}

/** Where each column starts, and last where they all end. */
export function columnEdges(widths: number[]): number[] {
  const edges = [0];
  for (const width of widths) edges.push(edges[edges.length - 1] + width);
  return edges;
}

/** The first column that shows between two offsets, and the one after the last. */
export function columnsBetween(edges: number[], left: number, right: number): [number, number] {
  const first = edges.findLastIndex((edge) => edge <= left);
  const end = edges.findIndex((edge) => edge >= right);
  return [Math.max(0, first), end < 0 ? edges.length - 1 : end];
}

/** The offset nearest to `offset` at which a view of this size shows `start` to `end`, or at least `start`. */
export function reveal(offset: number, viewSize: number, start: number, end: number): number {
  return Math.min(start, Math.max(offset, end - viewSize));
}
