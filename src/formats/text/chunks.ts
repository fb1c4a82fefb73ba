// From blocks of bytes to pieces of text that hold whole records, so that workers can parse them side by side.
import { narrowEncoding, wideEncoding } from './encoding';
import { lineError, type Question } from './question';

const MOST_RECORD_MIB = 64;

export interface Chunk {
  readonly text: string;
  /** Of its first character, from 1. */
  readonly line: number;
  readonly last: boolean;
  /** In JSON, the start and the end of each record. */
  readonly bounds?: readonly number[];
}

/** Says where the last whole record ends. The rest comes again, with more after it. */
export type Cutter = (pending: Chunk) => { end: number; bounds?: number[] };

/** It is filled in as the bytes show it. No encoding means ASCII so far. */
export interface Decoding {
  encoding?: string;
  question?: Question;
}

export function countBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  for (let at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) if (text[at + 1] !== '\n') count++;
  return count;
}

export async function* readChunks(
  blocks: AsyncIterable<Uint8Array>,
  decoding: Decoding,
  cut: Cutter,
): AsyncGenerator<Chunk> {
  let [text, line, fenced, leftOver] = ['', 1, false, 0];
  let decoder: TextDecoder | undefined;

  function decode(block: Uint8Array, first: boolean, last: boolean): string {
    if (first) decoding.encoding ??= wideEncoding(block);
    if (decoding.encoding === undefined) {
      const plain = new TextDecoder().decode(block);
      if (plain.length === block.length && !plain.includes('\ufffd')) return plain;
      Object.assign(decoding, narrowEncoding(block));
    }
    decoder ??= new TextDecoder(decoding.encoding, { fatal: true });
    try {
      return decoder.decode(block, { stream: true }) + (last ? decoder.decode() : '');
    } catch {
      // A block may begin inside a character.
      const lenient = new TextDecoder(decoding.encoding).decode(block);
      const at = line + countBreaks(text + lenient.slice(0, lenient.indexOf('\ufffd', first ? 0 : 3)));
      const hint = "Name the file's encoding, as in encoding => 'windows-1252', or save it as UTF-8.";
      throw lineError('CORRUPT', at, `is not valid ${decoding.encoding}`, hint);
    }
  }

  function next(block: Uint8Array, first: boolean, last: boolean): Chunk {
    text += decode(block, first, last);
    // Text from a chat or a README comes in a code fence.
    if (first) text = text.replace(/^```\w*(?=[\r\n])/, () => ((fenced = true), ''));
    if (last && fenced) text = text.replace(/```\s*$/, '');
    // A very long record is not searched for its end again after every block.
    const { end, bounds } = last || text.length >= 1.25 * leftOver ? cut({ text, line, last }) : { end: 0, bounds: [] };
    const chunk = { text: text.slice(0, end), line, last, bounds };
    line += countBreaks(chunk.text);
    text = text.slice(end);
    if (end > 0 || text.length >= 1.25 * leftOver) leftOver = text.length;
    if (leftOver <= MOST_RECORD_MIB * 2 ** 20) return chunk;
    const hint = 'Look there for a quote or a bracket that is never closed.';
    throw lineError('LIMIT', line, `starts a record of more than ${MOST_RECORD_MIB} MiB`, hint);
  }

  let held: Uint8Array | undefined;
  let count = 0;
  for await (const block of blocks) {
    const chunk = held && next(held, count++ === 0, false);
    if (chunk?.text) yield chunk;
    held = block;
  }
  yield next(held ?? new Uint8Array(), count === 0, true);
}
