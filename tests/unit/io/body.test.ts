import { expect, it } from 'vitest';
import { readBody } from '../../../src/io/http/body';
import { seededRandom } from '../../support/random';

function replyOf(chunks: Uint8Array[], isByteStream: boolean, length?: number) {
  const left = chunks.map((chunk) => chunk.slice());
  const stream = new ReadableStream({
    type: isByteStream ? 'bytes' : undefined,
    pull(sink: any) {
      if (left.length > 0) return sink.enqueue(left.shift());
      sink.close();
      sink.byobRequest?.respond(0);
    },
  } as any);
  return new Response(stream, { headers: length === undefined ? {} : { 'Content-Length': String(length) } });
}

it.each([1, 2, 3])('reads the same bytes in place as by chunks, whatever length is claimed (seed %i)', async (seed) => {
  const { int, times, pick } = seededRandom(seed);
  for (let run = 0; run < 100; run++) {
    const chunks = times(0, 6, () => Uint8Array.from(times(1, 50, () => int(256))));
    const whole = Uint8Array.from(chunks.flatMap((chunk) => [...chunk]));
    const claimed = pick([whole.length, whole.length, int(2 * whole.length + 1), 2 ** 40, undefined]);
    for (const isByteStream of [true, false]) {
      let counted = 0;
      const bytes = await readBody(replyOf(chunks, isByteStream, claimed), (count) => (counted += count));
      expect(bytes, `${chunks.map(({ length }) => length)} claimed as ${claimed}`).toEqual(whole);
      // The caller may transfer the buffer, so it must hold nothing else.
      expect([counted, bytes.buffer.byteLength]).toEqual([whole.length, whole.length]);

      const limit = int(whole.length + 1);
      const start = await readBody(replyOf(chunks, isByteStream, claimed), () => {}, limit);
      expect(start).toEqual(whole.slice(0, start.length));
      expect(start.length).toBeGreaterThanOrEqual(limit);
      expect(start.length).toBeLessThanOrEqual(limit + 50);
    }
  }
});
