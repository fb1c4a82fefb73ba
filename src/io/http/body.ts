import { concatBytes } from '../../spec/bytes';

/** Up to this size, a reply's own word for its length is believed before the bytes arrive. */
const MOST_RESERVED = 256 * 2 ** 20;

type OnChunk = (bytes: number) => void;

/** Only a stream of bytes has one, and not in every browser. */
function fillingReader(body: ReadableStream<Uint8Array>): ReadableStreamBYOBReader | undefined {
  try {
    return body.getReader({ mode: 'byob' });
  } catch {
    return undefined;
  }
}

/** Up to `length` bytes, straight into their place. That saves a copy, and leaves no chunks to collect. */
async function readInPlace(body: ReadableStream<Uint8Array>, length: number, onChunk: OnChunk): Promise<Uint8Array> {
  const reader = length > 0 && length <= MOST_RESERVED ? fillingReader(body) : undefined;
  if (!reader) return new Uint8Array();
  let buffer = new ArrayBuffer(length);
  let filled = 0;
  for (let done = false; !done && filled < length;) {
    const next = await reader.read(new Uint8Array(buffer, filled));
    [buffer, done] = [next.value!.buffer, next.done];
    filled += next.value!.length;
    onChunk(next.value!.length);
  }
  reader.releaseLock();
  return filled === length ? new Uint8Array(buffer) : new Uint8Array(buffer.slice(0, filled));
}

/** It may stop once it has more than `limit` bytes. */
export async function readBody(response: Response, onChunk: OnChunk, limit: number = Infinity): Promise<Uint8Array> {
  const { body, headers } = response;
  if (!body) return new Uint8Array();
  // A compressed body is longer than its header says.
  const chunks = [await readInPlace(body, Math.min(limit, Number(headers.get('Content-Length'))), onChunk)];
  const reader = body.getReader();
  let { length } = chunks[0];
  for (let next = await reader.read(); next.value; next = await reader.read()) {
    chunks.push(next.value);
    onChunk(next.value.length);
    length += next.value.length;
    if (length > limit) await reader.cancel();
  }
  return chunks.length === 1 ? chunks[0] : concatBytes(chunks);
}
