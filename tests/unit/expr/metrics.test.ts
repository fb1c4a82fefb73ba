import { describe, expect, it } from 'vitest';
import { and, type Expression, or } from '../../../src/expr/expression';
import { metricsEvaluator, statsEvaluator } from '../../../src/expr/metrics';
import { mergeLists } from '../../../src/expr/rewrite';
import { describeFilter } from '../../../src/expr/wording';
import type { Metrics } from '../../../src/spec/files';
import { toBytes } from '../../../src/spec/single-value';
import { typeFromJson } from '../../../src/spec/type-json';
import { emptyTable, metricsOf, where } from '../../support/manifests';

/** A file with one column `x`. The verdict says whether none, some or all of its rows may match. */
function fileOf(type: string, values: any[], overrides: object = {}) {
  const table = emptyTable([`x ${type}`]);
  const metrics: Metrics = {
    ...metricsOf(
      table,
      values.map((value) => [value]),
    ),
    ...overrides,
  };
  const judge = (filter: Expression) => {
    const evaluator = metricsEvaluator(filter);
    return evaluator.mustMatch(metrics) ? 'all' : evaluator.mightMatch(metrics) ? 'some' : 'none';
  };
  const x = (op: string, value?: any) => where(table, 'x', op, value);
  return {
    x,
    judge,
    verdict: (op: string, value?: any) => judge(x(op, value)),
    explain: (filter: Expression) => metricsEvaluator(filter).explain(metrics),
  };
}

function bounds(type: string, lower: any, upper: any) {
  const one = (value: any) => new Map(value === undefined ? [] : [[1, toBytes(typeFromJson(type), value)]]);
  return { lowerBounds: one(lower), upperBounds: one(upper) };
}

describe('judging a file by its metrics', () => {
  it.each([
    ['lt', 10, 'none'],
    ['lt', 11, 'some'],
    ['lt', 21, 'all'],
    ['lt-eq', 9, 'none'],
    ['lt-eq', 10, 'some'],
    ['lt-eq', 20, 'all'],
    ['gt', 20, 'none'],
    ['gt', 10, 'some'],
    ['gt', 9, 'all'],
    ['gt-eq', 21, 'none'],
    ['gt-eq', 20, 'some'],
    ['gt-eq', 10, 'all'],
    ['eq', 9, 'none'],
    ['eq', 15, 'some'],
    ['not-eq', 15, 'some'],
    ['not-eq', 21, 'all'],
    ['in', [21, 9], 'none'],
    ['in', [30, 20, 1], 'some'],
    ['in', [], 'none'],
    ['not-in', [9, 21], 'all'],
    ['is-null', undefined, 'none'],
    ['not-null', undefined, 'all'],
  ])('finds that of 10 to 20, %s %j matches %s', (op, value, verdict) => {
    expect(fileOf('int', [10, 20]).verdict(op, value)).toBe(verdict);
  });

  it('keeps a file that may hold NaN, which exceeds every number (pitfall 15)', () => {
    for (const file of [fileOf('double', [3, NaN]), fileOf('double', [3], { nanValueCounts: undefined })]) {
      expect([
        file.verdict('gt', 10),
        file.verdict('not-eq', 3),
        file.verdict('is-nan'),
        file.verdict('eq', NaN),
      ]).toEqual(Array(4).fill('some'));
      expect([file.verdict('lt', 10), file.verdict('lt', 3), file.verdict('gt', 2)]).toEqual(['some', 'none', 'all']);
    }
    expect(fileOf('double', [3]).verdict('gt', 10)).toBe('none');
    expect(fileOf('double', [NaN]).verdict('lt', 10)).toBe('none');
    expect(fileOf('double', [1, 3], bounds('double', NaN, 1)).verdict('eq', 3)).toBe('some');
  });

  it('takes -0 for 0', () => {
    expect([fileOf('double', [-0]).verdict('gt-eq', 0), fileOf('double', [0]).verdict('eq', -0)]).toEqual([
      'all',
      'all',
    ]);
    expect(fileOf('double', [-0]).verdict('lt', 0)).toBe('none');
  });

  it('takes a missing count for unknown, and ignores crossed bounds (pitfall 16)', () => {
    const { verdict } = fileOf('int', [1, 2, null], { nullValueCounts: undefined });
    expect([verdict('is-null'), verdict('not-null'), verdict('gt', 0)]).toEqual(['some', 'some', 'some']);
    const crossed = fileOf('int', [1, 9], bounds('int', 9, 1));
    expect([crossed.verdict('eq', 5), crossed.verdict('gt', 5)]).toEqual(['some', 'some']);
  });

  it('assumes nothing of a column without metrics, which may read as its default', () => {
    const evaluator = metricsEvaluator(fileOf('string', []).x('eq', 'US'));
    expect([evaluator.mightMatch({ recordCount: 2 }), evaluator.mustMatch({ recordCount: 2 })]).toEqual([true, false]);
  });

  it('allows for nulls in the rows that a nested column did not count', () => {
    expect(fileOf('double', [1], { recordCount: 2 }).verdict('is-null')).toBe('some');
  });

  it('never lets a null pass <> or NOT IN (pitfall 17)', () => {
    expect([fileOf('int', [null, 5]).verdict('not-eq', 5), fileOf('int', [null, 5]).verdict('not-in', [5, 6])]).toEqual(
      ['none', 'none'],
    );
    expect([fileOf('int', [null, 7]).verdict('not-eq', 5), fileOf('int', [null, 7]).verdict('not-in', [5, 6])]).toEqual(
      ['some', 'some'],
    );
    expect(fileOf('int', [7]).verdict('not-eq', 5)).toBe('all');
  });

  it('does not take a truncated bound for a value (pitfall 19)', () => {
    const { verdict } = fileOf('string', ['abc'], bounds('string', 'ab', 'ac'));
    expect([
      verdict('eq', 'abc'),
      verdict('not-eq', 'ab'),
      verdict('starts-with', 'abc'),
      verdict('not-starts-with', 'ab'),
    ]).toEqual(Array(4).fill('some'));
    expect([verdict('starts-with', 'a'), verdict('starts-with', 'b'), verdict('starts-with', 'aa')]).toEqual([
      'all',
      'none',
      'none',
    ]);
    expect(
      fileOf('string', ['\u{10FFFF}a'], bounds('string', '\u{10FFFF}', undefined)).verdict('gt', '\u{10FFFF}'),
    ).toBe('some');
  });

  it('widens old bounds, and never narrows the literal (pitfall 20)', () => {
    expect(fileOf('long', [34n], bounds('int', 34, 2147483647)).verdict('lt', 2147483648n)).toBe('all');
    expect(fileOf('double', [0.1], bounds('float', 0.1, 0.1)).verdict('gt', 0.1)).toBe('all');
  });

  it('orders strings by code point (pitfall 21)', () => {
    expect([fileOf('string', ['｡']).verdict('lt', '😀'), fileOf('string', ['｡', '😀']).verdict('gt', '😀')]).toEqual([
      'all',
      'none',
    ]);
  });

  it("allows for Java's signed order of uuids", () => {
    const uuid = (high: string, low = '0') => `${high}0000000-0000-0000-${low}000-000000000000`;
    const between = (lower: string, upper: string, more = {}) =>
      fileOf('uuid', [lower], { ...bounds('uuid', lower, upper), ...more });
    expect(between(uuid('9'), uuid('1')).verdict('eq', uuid('f'))).toBe('some');
    expect(between(uuid('1', '9'), uuid('2', '1')).verdict('in', [uuid('1', '1')])).toBe('some');
    expect(between(uuid('1', '9'), uuid('2', '1')).verdict('in', [uuid('2', '9')])).toBe('some');
    expect(between(uuid('1'), uuid('2')).verdict('eq', uuid('3'))).toBe('none');
    expect(between(uuid('1'), uuid('2'), { splitOffsets: [4, 900] }).verdict('eq', uuid('9'))).toBe('some');
  });

  it('judges a long OR chain as one list', () => {
    const { x, judge } = fileOf('int', [11]);
    const chain = or(Array.from({ length: 50_000 }, (_, i) => x('eq', 2 * i)));
    expect(mergeLists(chain).op).toBe('in');
    expect([judge(chain), judge(or([chain, x('eq', 11)]))]).toEqual(['none', 'all']);
  });

  it('judges statistics that a file format decoded', () => {
    const evaluator = statsEvaluator(fileOf('int', []).x('gt', 5));
    const stats = [undefined, { lower: 1, upper: 5 }, { lower: 9, upper: 1 }, { valueCount: 2, nullCount: 2 }];
    expect(stats.map((each) => evaluator.mightMatch(() => each))).toEqual([true, false, true, false]);
  });
});

describe('reasons', () => {
  const { x, explain } = fileOf('double', [2, 48.5]);

  it('name the bound that decided', () => {
    expect(explain(x('gt', 100))).toBe('max of x is 48.5, the filter needs > 100');
    expect(explain(and([x('gt', 1), x('lt', 2)]))).toBe('min of x is 2, the filter needs < 2');
    expect(explain(or([x('is-null'), x('eq', 50)]))).toBe(
      'x is between 2 and 48.5, the filter needs = 50; x has no nulls, the filter needs IS NULL',
    );
    expect(explain(x('gt', 10))).toBe('x is between 2 and 48.5, so a row may have x > 10');
  });

  it('cut long lists short', () => {
    expect(describeFilter(and([x('in', [1, 2, 3, 4, 5, 6, 7]), or([x('is-null'), x('lt', 0)])]))).toBe(
      'x IN (1, 2, 3, 4, 5, 2 more) AND (x IS NULL OR x < 0)',
    );
  });
});
