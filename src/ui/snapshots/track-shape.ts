/** How a history is laid out, in rem. Along `x` the oldest snapshot comes first, and along `y` the newest. */
export interface TrackShape {
  axis: 'x' | 'y';
  /** The length of one snapshot's place, and how far into it the dot is. */
  step: number;
  inset: number;
  /** The room for all lanes, and for one. */
  breadth: number;
  lanePitch: number;
  /** From a snapshot's index to its place, and back. */
  placeOf(index: number): number;
}

export function trackShape(axis: 'x' | 'y', count: number, lanes: number): TrackShape {
  const extra = Math.max(0, lanes - 1);
  const lanePitch = axis === 'x' ? Math.min(0.75, 0.875 / (extra || 1)) : Math.min(1, 6 / (extra || 1));
  const common = { axis, lanePitch, breadth: 1.75 + extra * lanePitch };
  return axis === 'x'
    ? { ...common, step: 8.5, inset: 0.875, placeOf: (index) => index }
    : { ...common, step: 2.75, inset: 1.375, placeOf: (index) => count - 1 - index };
}
