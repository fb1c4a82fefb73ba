import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { castKernel } from '../../../../src/exec/cast/cast';
import { doubleText, floatText } from '../../../../src/spec/float-text';
import { comparator, keyFunction } from '../../../../src/exec/compare';
import { findFunction } from '../../../../src/exec/functions/registry';
import { BINARY, DATE, DOUBLE, STRING, TIMESTAMP, listOf, structOf, type DataType } from '../../../../src/exec/types';
import { openSession } from '../../../support/session';

const seeded = { seed: 1, numRuns: 500 };

describe('floating-point text', () => {
  it('reads back as the same double', () => {
    fc.assert(
      fc.property(fc.double(), (value) => Object.is(Number(doubleText(value)), value)),
      seeded,
    );
  });

  it('reads back as the same float', () => {
    fc.assert(
      fc.property(fc.float(), (value) => Object.is(Math.fround(Number(floatText(value))), value)),
      seeded,
    );
  });

  it('keeps the extra digits that Java 17 writes', () => {
    expect([doubleText(2e23), floatText(123456792)]).toEqual(['1.9999999999999998E23', '1.23456792E8']);
  });
});

describe('casts', () => {
  const throughText = (type: DataType, value: any) => castKernel(STRING, type)(castKernel(type, STRING)(value));

  it('bring any date, timestamp or interval back from its text', () => {
    const types: DataType[] = [TIMESTAMP, { kind: 'timestamp_ns' }, { kind: 'day-time', start: 'day', end: 'second' }];
    const long = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n);
    fc.assert(
      fc.property(fc.integer(), (days) => throughText(DATE, days) === days),
      seeded,
    );
    fc.assert(
      fc.property(fc.constantFrom(...types), long, (type, value) => throughText(type, value) === value),
      seeded,
    );
  });

  it('check a uuid and the length of a fixed', () => {
    const uuid = 'f79c3e09-677c-4bbd-a479-3f349cb785e7';
    expect(castKernel(STRING, { kind: 'uuid' })(uuid.toUpperCase())).toBe(uuid);
    expect(() => castKernel(STRING, { kind: 'uuid' })('f79c')).toThrow('cannot be cast to uuid');
    expect(() => castKernel(BINARY, { kind: 'fixed', length: 2 })(new Uint8Array(3))).toThrow('fixed[2]');
  });

  it('read and write a time', () => {
    expect(throughText({ kind: 'time' }, 36_000_500_000n)).toBe(36_000_500_000n);
    expect(castKernel(STRING, { kind: 'time' }, true)('24:00:00')).toBeNull();
  });
});

describe('grouping keys', () => {
  it('are equal exactly when the values compare equal', () => {
    const type = structOf([
      { name: 'a', type: listOf(STRING) },
      { name: 'b', type: DOUBLE },
    ]);
    const value = fc.tuple(
      fc.array(fc.constantFrom(null, '', 'null', ',', '1:'), { maxLength: 2 }),
      fc.constantFrom(null, 0, -0, NaN),
    );
    const [key, compare] = [keyFunction(type), comparator(type)];
    fc.assert(
      fc.property(value, value, (a, b) => (key(a) === key(b)) === (compare(a, b) === 0)),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe('LIKE', () => {
  const like = findFunction('like')!.resolve([{ type: STRING }, { type: STRING }], 'like').kernel as any;

  it('agrees with the plain regular expression, as the pattern changes from row to row', () => {
    const word = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });
    const model = (pattern: string) => new RegExp(`^${pattern.replaceAll('%', '.*').replaceAll('_', '.')}$`, 'u');
    fc.assert(
      fc.property(
        word('a', '😀'),
        word('a', '😀', '%', '_'),
        (text, pattern) => like(text, pattern) === model(pattern).test(text),
      ),
      seeded,
    );
  });

  it('does not backtrack over many wildcards', () => {
    expect(like('a'.repeat(5000), `${'%a_'.repeat(30)}b`)).toBe(false);
  });
});

describe('what cannot be exact', () => {
  it.each([
    ["'a' RLIKE '(?U)\\\\w'", 'UNSUPPORTED'],
    ["from_json('{}', 'a int', map('allowComments', 'true'))", 'UNSUPPORTED'],
    ["format_number(1, '0.0E0')", 'UNSUPPORTED'],
    ['sequence(1, 2000000000)', 'LIMIT'],
  ])('%s is refused as %s', async (expression, code) => {
    expect((await openSession().error(`SELECT ${expression}`)).code).toBe(code);
  });
});
