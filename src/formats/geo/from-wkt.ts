// Well-known text as ISO's well-known binary, little-endian.
import { ByteWriter } from '../bytes/writer';
import { DIMENSIONS, MAX_NESTING, SHAPES } from './to-wkt';

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(E[+-]?\d+)?$/;

type Write = (writer: ByteWriter) => void;

/** Undefined if the text is not one geometry. */
export function wktToWkb(text: string): Uint8Array | undefined {
  const tokens = text.toUpperCase().match(/[(),]|[^\s(),]+/g) ?? [];
  let at = 0;
  /** One for the whole geometry: as it says, or else as its first point has. */
  let dimensions: string | undefined;
  const accept = (token: string): boolean => tokens[at] === token && ++at > 0;
  function check(holds: boolean): void {
    if (!holds) throw new SyntaxError();
  }

  function point(): number[] {
    const numbers: number[] = [];
    while (NUMBER.test(tokens[at] ?? '')) numbers.push(Number(tokens[at++]));
    dimensions ??= ['', 'Z', 'ZM'][numbers.length - 2] ?? '';
    check(numbers.length === 2 + dimensions.length && numbers.every(Number.isFinite));
    return numbers;
  }

  function several<T>(item: () => T): T[] {
    if (accept('EMPTY')) return [];
    check(accept('('));
    const items = [item()];
    while (accept(',')) items.push(item());
    check(accept(')'));
    return items;
  }

  const counted =
    (items: readonly Write[]): Write =>
    (writer) => {
      writer.uint32(items.length);
      for (const item of items) item(writer);
    };
  const coordinates =
    (numbers?: readonly number[]): Write =>
    (writer) => {
      for (let i = 0; i < 2 + (dimensions ?? '').length; i++) writer.double(numbers?.[i] ?? NaN);
    };

  function line(closed: boolean): Write {
    const points = several(point);
    check(closed ? points.length >= 4 && String(points[0]) === String(points.at(-1)) : points.length !== 1);
    return counted(points.map(coordinates));
  }

  function body(shape: number, depth: number): Write {
    if (shape === 1) {
      // The points of a MULTIPOINT may go without parentheses.
      const points = depth < 0 && NUMBER.test(tokens[at] ?? '') ? [point()] : several(point);
      check(points.length <= 1);
      return coordinates(points[0]);
    }
    if (shape <= 3) return shape === 2 ? line(false) : counted(several(() => line(true)));
    return counted(several(() => (shape === 7 ? named(depth + 1) : headed(shape - 3, -1))));
  }

  function headed(shape: number, depth: number): Write {
    const write = body(shape, depth);
    return (writer) => {
      writer.byte(1);
      writer.uint32(shape + 1000 * DIMENSIONS.indexOf(dimensions ?? ''));
      write(writer);
    };
  }

  function named(depth: number): Write {
    const shape = SHAPES.indexOf(tokens[at++]) + 1;
    const said = DIMENSIONS.find(accept);
    dimensions ??= said;
    check(shape > 0 && depth <= MAX_NESTING && (said === undefined || said === dimensions));
    return headed(shape, depth);
  }

  try {
    const write = named(0);
    check(at === tokens.length);
    const writer = new ByteWriter();
    write(writer);
    return writer.finish();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
