// Spark counts a string in code points and stores it as UTF-8, while JavaScript counts UTF-16 units.

const ENCODER = new TextEncoder();
const DECODER = new TextDecoder('utf-8', { ignoreBOM: true });
const SURROGATE = /[\ud800-\udfff]/;

export function toUtf8(text: string): Uint8Array {
  return ENCODER.encode(text);
}

export function fromUtf8(bytes: Uint8Array): string {
  return DECODER.decode(bytes);
}

/** Whether units and code points differ in this text. */
export function hasSurrogates(text: string): boolean {
  return SURROGATE.test(text);
}

export function codePointCount(text: string): number {
  return hasSurrogates(text) ? Array.from(text).length : text.length;
}

/** As `slice`, in code points. */
export function sliceCodePoints(text: string, start: number, end?: number): string {
  return hasSurrogates(text) ? Array.from(text).slice(start, end).join('') : text.slice(start, end);
}

function isBlank(unit: number): boolean {
  return unit <= 0x20 || unit === 0x7f;
}

/** Drops spaces and ASCII control characters from both ends, as Spark does before it parses a value. */
export function trimBlanks(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (end > start && isBlank(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

export function zeroPad(value: number | bigint, width: number): string {
  return String(value).padStart(width, '0');
}
