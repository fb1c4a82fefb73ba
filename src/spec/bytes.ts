import { sumOf } from './collections';

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(sumOf(parts, (part) => part.length));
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

/** A browser unpacks each piece that it is given whole, and one of these gives 8 MiB at most. */
const PIECE_BYTES = 8 * 1024;

/** `check` is told the size so far, and throws to stop. */
export async function inflate(
  packed: Uint8Array,
  format: CompressionFormat,
  check: (size: number) => void,
): Promise<Uint8Array> {
  let [at, size] = [0, 0];
  const pieces = new ReadableStream<BufferSource>({
    pull: (sink) => (at < packed.length ? sink.enqueue(packed.slice(at, (at += PIECE_BYTES))) : sink.close()),
  });
  const reader = pieces.pipeThrough(new DecompressionStream(format)).getReader();
  const parts: Uint8Array[] = [];
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      check((size += part.value.length));
      parts.push(part.value);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
  return concatBytes(parts);
}

export async function deflate(plain: Uint8Array, format: CompressionFormat): Promise<Uint8Array> {
  const packed = new Blob([plain as Uint8Array<ArrayBuffer>]).stream().pipeThrough(new CompressionStream(format));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}
