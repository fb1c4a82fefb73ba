import { Z_FINISH, Z_STREAM_END, ZStream, zlibInflate, zlibInflateInit2, zlibInflateReset } from 'pako';
import { brokenBlock } from './lz77';

const RAW_WINDOW = -15;
let stream: ZStream | undefined;

/** Unpacks a raw deflate stream into `out`, and returns the length. */
export function inflateBlock(input: Uint8Array, out: Uint8Array): number {
  if (stream) zlibInflateReset(stream);
  else zlibInflateInit2((stream = new ZStream()), RAW_WINDOW);
  Object.assign(stream, { input, next_in: 0, avail_in: input.length, output: out, next_out: 0, avail_out: out.length });
  const status = zlibInflate(stream, Z_FINISH);
  // The input may be a view of a whole stripe, which must not stay alive.
  stream.input = new Uint8Array();
  if (status !== Z_STREAM_END) throw brokenBlock();
  return stream.next_out;
}
