export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `under` and `beside` join two nodes of one layer, with an arc. */
export type Route = 'down' | 'right' | 'under' | 'beside';

/** An SVG path from one box's border to another's. */
export function curve(from: Box, to: Box, route: Route): string {
  const [x1, y1] = port(from, route === 'down' || route === 'under' ? 'bottom' : 'right');
  const [x2, y2] = port(to, ({ down: 'top', right: 'left', under: 'bottom', beside: 'right' } as const)[route]);
  const vertical = route === 'down' || route === 'under';
  const [a, b] = vertical ? [y1, y2] : [x1, x2];
  const reach = 14 + Math.min(16, Math.abs(vertical ? x2 - x1 : y2 - y1) / 8);
  const bend = route === 'down' || route === 'right' ? (a + b) / 2 : Math.max(a, b) + reach;
  return `M${x1} ${y1}C${vertical ? `${x1} ${bend} ${x2} ${bend}` : `${bend} ${y1} ${bend} ${y2}`} ${x2} ${y2}`;
}

function port({ x, y, width, height }: Box, side: 'top' | 'bottom' | 'left' | 'right'): [number, number] {
  if (side === 'top' || side === 'bottom') return [x + width / 2, side === 'top' ? y : y + height];
  return [side === 'left' ? x : x + width, y + height / 2];
}
