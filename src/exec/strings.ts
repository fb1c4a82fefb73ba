// Spark counts a string in code points, while JavaScript counts UTF-16 units.

const SURROGATE = /[\ud800-\udfff]/;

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
