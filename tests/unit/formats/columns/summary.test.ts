import { expect, it } from 'vitest';
import { columnOf } from '../../../../src/formats/columns/batch';
import { mergeSummaries, summarize, truncateLower, truncateUpper } from '../../../../src/formats/columns/summary';

it.each([
  ['abc', 'ab', 'ac'],
  ['ab', 'ab', 'ab'],
  ['a😀b', 'a😀', 'a😁'],
  ['a\ud7ffz', 'a\ud7ff', 'a\ue000'],
  ['a\u{10ffff}z', 'a\u{10ffff}', 'b'],
  ['\u{10ffff}\u{10ffff}z', '\u{10ffff}\u{10ffff}', undefined],
])('truncates the bounds of %j by code point (pitfall 19)', (value, lower, upper) => {
  expect([truncateLower(value, { kind: 'string' }, 2), truncateUpper(value, { kind: 'string' }, 2)]).toEqual([
    lower,
    upper,
  ]);
});

it('truncates binary bounds by byte, and never fixed ones (pitfall 19)', () => {
  expect(truncateUpper(Uint8Array.of(1, 0xff, 0), { kind: 'binary' }, 2)).toEqual(Uint8Array.of(2));
  expect(truncateUpper(Uint8Array.of(0xff, 0xff, 0), { kind: 'binary' }, 2)).toBeUndefined();
  expect(truncateUpper(Uint8Array.of(1, 2, 3), { kind: 'fixed', length: 3 }, 2)).toEqual(Uint8Array.of(1, 2, 3));
});

it('keeps NaN out of bounds, and puts -0 below 0 (pitfall 37)', () => {
  expect(summarize(columnOf([NaN, 0, null, -0]), { kind: 'double' })).toEqual({
    nullCount: 1,
    nanCount: 1,
    lower: -0,
    upper: 0,
  });
});

it('orders strings by code point (pitfall 21)', () => {
  expect(summarize(columnOf(['😀', '｡']), { kind: 'string' })).toMatchObject({ lower: '｡', upper: '😀' });
});

it('gives uuids bounds only where they hold in Java’s signed order too', () => {
  const [low, middle, high] = ['1', '7', 'f'].map((digit) => `${digit}0000000-0000-4000-8000-000000000000`);
  const summaryOf = (...values: string[]) => summarize(columnOf(values), { kind: 'uuid' });
  const merged = (...parts: string[][]) =>
    mergeSummaries(
      parts.map((part) => summaryOf(...part)),
      { kind: 'uuid' },
    );
  expect(merged([middle], [low, middle])).toMatchObject({ lower: low, upper: middle });
  for (const summary of [summaryOf(low, high), merged([low], [high]), merged([middle], [low, high])]) {
    expect([summary.lower, summary.upper]).toEqual([undefined, undefined]);
  }
});
