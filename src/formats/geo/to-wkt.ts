// Well-known binary as well-known text. The grid uses this too, so it imports nothing.

/** In the order of their numbers in WKB, from 1. */
export const SHAPES = [
  'POINT',
  'LINESTRING',
  'POLYGON',
  'MULTIPOINT',
  'MULTILINESTRING',
  'MULTIPOLYGON',
  'GEOMETRYCOLLECTION',
];
/** In the order of the thousands that they add to a shape's number. */
export const DIMENSIONS = ['', 'Z', 'M', 'ZM'];
export const MAX_NESTING = 100;

/** Undefined unless the bytes are one geometry in ISO's WKB, which is the only form that Iceberg allows. */
export function wkbToWkt(bytes: Uint8Array): string | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  const advance = (size: number): number => (at += size) - size;

  /** The shape's name and its coordinates. Throws a `RangeError`, as the view does at the end of the bytes. */
  function geometry(depth: number, only?: number): [name: string, body: string] {
    const order = view.getUint8(advance(1));
    const uint = (): number => view.getUint32(advance(4), order === 1);
    const code = uint();
    const [shape, dimensions] = [code % 1000, DIMENSIONS[Math.floor(code / 1000)] as string | undefined];
    if (order > 1 || !SHAPES[shape - 1] || dimensions === undefined || shape !== (only ?? shape) || depth > MAX_NESTING)
      throw new RangeError();
    const point = (): number[] =>
      Array.from({ length: 2 + dimensions.length }, () => view.getFloat64(advance(8), order === 1));
    const several = (item: () => string): string => {
      const items: string[] = [];
      for (let left = uint(); left > 0; left--) items.push(item());
      return items.length === 0 ? 'EMPTY' : `(${items.join(', ')})`;
    };
    const line = (): string => several(() => point().join(' '));
    const name = `${SHAPES[shape - 1]} ${dimensions}`.trim();
    if (shape === 1) {
      const numbers = point();
      return [name, numbers.every(Number.isNaN) ? 'EMPTY' : `(${numbers.join(' ')})`];
    }
    if (shape <= 3) return [name, shape === 2 ? line() : several(line)];
    return [name, several(() => (shape === 7 ? geometry(depth + 1).join(' ') : geometry(depth + 1, shape - 3)[1]))];
  }

  try {
    const text = geometry(0).join(' ');
    return at === bytes.length ? text : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
