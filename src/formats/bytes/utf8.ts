// `ignoreBOM` keeps a leading U+FEFF, which is part of the value.
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

export function decodeUtf8(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function encodeUtf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Writes the text at `at` and returns where it ends. Three bytes for each UTF-16 unit are always enough. */
export function encodeUtf8Into(text: string, target: Uint8Array, at: number): number {
  if (text.length <= 64) {
    let i = 0;
    for (let unit; i < text.length && (unit = text.charCodeAt(i)) < 0x80; i++) target[at + i] = unit;
    if (i === text.length) return at + i;
  }
  return at + encoder.encodeInto(text, target.subarray(at)).written;
}
