export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/**
 * Gives a buffer's memory back at once, where the engine can, and leaves its views empty. Left to the garbage
 * collector, buffers pile up by the hundred, and each new one has to be paged in.
 */
export function free(buffer: ArrayBufferLike): void {
  if (buffer.byteLength === 0) return;
  if ('transfer' in buffer) (buffer.transfer as (length: number) => unknown)(0);
  else structuredClone(buffer, { transfer: [buffer as ArrayBuffer] });
}
