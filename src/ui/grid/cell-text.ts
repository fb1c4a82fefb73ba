import { wkbToWkt } from '../../formats/geo/to-wkt';
import type { Json, JsonType } from '../../session/api';

interface Style {
  /** Lays nested values out over several lines. */
  pretty?: boolean;
  /** Stops after about this many characters. */
  limit?: number;
}

/** A value as a person reads it. Numbers keep every digit, and only nested text is quoted. */
export function cellText(value: Json, type: JsonType, { pretty = false, limit = Infinity }: Style = {}): string {
  let text = '';
  for (const piece of pieces(value, type, pretty ? '\n' : undefined, false)) {
    text += piece;
    if (text.length > limit) return `${text.slice(0, limit)}…`;
  }
  return text;
}

type Part = { label: Iterable<string>; value: Json; type: JsonType };

function* pieces(value: Json, type: JsonType, newline: string | undefined, nested: boolean): Generator<string> {
  if (value === null) return yield 'NULL';
  if (type === 'variant') return yield JSON.stringify(value, null, newline && 2).replaceAll('\n', newline ?? '');
  if (typeof type === 'string') return yield primitiveText(value, type, nested);

  const inner = newline && `${newline}  `;
  let empty = true;
  yield type.type === 'list' ? '[' : '{';
  for (const part of parts(value, type)) {
    yield empty ? (inner ?? '') : `,${inner ?? ' '}`;
    yield* part.label;
    yield* pieces(part.value, part.type, inner, true);
    empty = false;
  }
  if (newline && !empty) yield newline;
  yield type.type === 'list' ? ']' : '}';
}

function* parts(value: Json, type: Exclude<JsonType, string>): Generator<Part> {
  switch (type.type) {
    case 'list':
      for (const element of value as Json[]) yield { label: [], value: element, type: type.element };
      return;
    case 'map':
      for (const [key, entry] of value as Json[][]) {
        yield { label: [...pieces(key, type.key, undefined, true), ' → '], value: entry, type: type.value };
      }
      return;
    case 'struct':
      for (const field of type.fields) {
        yield { label: [field.name, ': '], value: (value as Record<string, Json>)[field.name], type: field.type };
      }
  }
}

function primitiveText(value: Json, type: string, nested: boolean): string {
  if (type === 'string') return nested ? JSON.stringify(value) : String(value);
  if (type.startsWith('time')) {
    return String(value)
      .replace('T', ' ')
      .replace(/\.0+(?=$|\+)/, '')
      .replace('+00:00', ' UTC');
  }
  if (type.startsWith('geo')) {
    const bytes = Uint8Array.from(String(value).match(/../g) ?? [], (pair) => parseInt(pair, 16));
    return wkbToWkt(bytes) ?? `0x${value}`;
  }
  if (type === 'binary' || type.startsWith('fixed')) return `0x${value}`;
  return Object.is(value, -0) ? '-0' : String(value);
}
