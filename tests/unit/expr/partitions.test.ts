import { describe, expect, it } from 'vitest';
import { and } from '../../../src/expr/expression';
import { fileEvaluator, manifestEvaluator, tupleEvaluator } from '../../../src/expr/partitions';
import { projectInclusive, projectStrict } from '../../../src/expr/project';
import { describeFilter } from '../../../src/expr/wording';
import type { FieldSummary } from '../../../src/spec/files';
import { currentSpec } from '../../../src/spec/metadata';
import { toBytes } from '../../../src/spec/single-value';
import { parseIsoTimestamp } from '../../../src/spec/text';
import { dataFile, emptyTable, metricsOf, where } from '../../support/manifests';

function partitioned(type: string, transform: string) {
  const table = emptyTable([`x ${type}`], [[['p', transform, 1]]]);
  const spec = currentSpec(table.metadata);
  const x = (op: string, value?: any) => where(table, 'x', op, value);
  return {
    inclusive: (op: string, value?: any) => describeFilter(projectInclusive(x(op, value), spec)),
    strict: (op: string, value?: any) => describeFilter(projectStrict(x(op, value), spec)),
    keeps: (partition: any, op: string, value?: any) => tupleEvaluator(x(op, value), spec).mightMatch([partition]),
    reads: (summary: FieldSummary | undefined, op: string, value?: any) =>
      manifestEvaluator(x(op, value), table.metadata).mightMatch({
        partitionSpecId: 0,
        partitions: summary && [summary],
      } as any),
  };
}

const at = (text: string) => parseIsoTimestamp(text)!;

describe('projection', () => {
  it('steps across the edge of a day', () => {
    const { inclusive, keeps } = partitioned('timestamp', 'day');
    expect(inclusive('lt', at('2024-01-02T00:00'))).toBe('p <= 2024-01-01');
    expect(inclusive('lt-eq', at('2024-01-02T00:00'))).toBe('p <= 2024-01-02');
    expect(inclusive('gt', at('2024-01-01T23:59:59.999999'))).toBe('p >= 2024-01-02');
    expect(keeps(null, 'not-eq', 0n)).toBe(false);
  });

  it('is strict only for partitions that lie wholly inside the filter', () => {
    const table = emptyTable(['x timestamp'], [[['p', 'day', 1]]]);
    const spec = currentSpec(table.metadata);
    const strict = tupleEvaluator(where(table, 'x', 'gt-eq', at('2024-01-01T00:00:00.000001')), spec);
    expect([19723, 19724, null].map((day) => strict.mustMatch([day]))).toEqual([false, true, false]);
    expect(partitioned('int', 'identity').strict('gt', 5)).toBe('(p > 5 OR p IS NULL) AND p IS NOT NULL');
    expect(partitioned('int', 'void').strict('is-null')).toBe('false');
  });

  it('reads a truncated partition that may hold a row passing a negation (pitfall 18)', () => {
    const { keeps } = partitioned('string', 'truncate[2]');
    expect([
      keeps('ab', 'not-starts-with', 'abc'),
      keeps('ab', 'not-eq', 'abc'),
      keeps('ab', 'not-in', ['ab']),
    ]).toEqual([true, true, true]);
    expect([keeps('ab', 'not-starts-with', 'a'), keeps('ab', 'starts-with', 'acd'), keeps('ab', 'lt', 'ab')]).toEqual([
      false,
      false,
      false,
    ]);
  });

  it('prunes buckets by equality alone, and nothing by an unknown transform (pitfall 18)', () => {
    const { inclusive } = partitioned('int', 'bucket[16]');
    expect([inclusive('eq', 34), inclusive('lt', 34), inclusive('not-eq', 34)]).toEqual([
      'p = 3',
      'p IS NOT NULL',
      'p IS NOT NULL',
    ]);
    expect(partitioned('int', 'zorder').inclusive('eq', 1)).toBe('true');
    expect(partitioned('uuid', 'bucket[4]').keeps(1, 'eq', 'no uuid')).toBe(false);
  });

  it('does not prune on the null of a void field (pitfall 23)', () => {
    expect(partitioned('string', 'void').keeps(null, 'eq', 'x')).toBe(true);
  });

  it('keeps the partition in which old Java writers put a time before 1970', () => {
    const { inclusive } = partitioned('timestamp', 'day');
    expect(inclusive('eq', at('1969-12-30T12:00'))).toBe('p IN (1969-12-30, 1969-12-31)');
    expect(inclusive('lt', 0n)).toBe('p <= 1970-01-01');
    expect(partitioned('date', 'day').inclusive('eq', -2)).toBe('p = 1969-12-30');
  });

  it('keeps the partition into which the lowest ints overflow, also after a promotion', () => {
    expect(partitioned('int', 'truncate[10]').keeps(2147483646, 'lt', 0)).toBe(true);
    expect(partitioned('long', 'truncate[10]').keeps(2147483646n, 'eq', -2147483648n)).toBe(true);
    expect(partitioned('int', 'truncate[10]').inclusive('eq', 15)).toBe('p = 10');
  });
});

describe('judging a manifest by its summaries', () => {
  const int = (value: number) => toBytes({ kind: 'int' }, value);
  const { reads } = partitioned('int', 'identity');

  it('skips it only when the bounds rule the filter out', () => {
    const summary = { containsNull: false, lowerBound: int(2), upperBound: int(5) };
    expect([reads(summary, 'eq', 5), reads(summary, 'eq', 6), reads(summary, 'is-null')]).toEqual([true, false, false]);
    expect(reads(undefined, 'eq', 6)).toBe(true);
  });

  it('takes no bounds for all null, unless the summary denies nulls (pitfall 37)', () => {
    expect([reads({ containsNull: true }, 'eq', 1), reads({ containsNull: false }, 'eq', 1)]).toEqual([false, true]);
  });

  it('ignores crossed bounds (pitfall 16)', () => {
    expect(reads({ containsNull: false, lowerBound: int(5), upperBound: int(2) }, 'eq', 9)).toBe(true);
  });

  it('allows for NaN unless the summary denies it (pitfall 15)', () => {
    const three = toBytes({ kind: 'double' }, 3);
    const summary = (containsNan?: boolean) => ({
      containsNull: false,
      containsNan,
      lowerBound: three,
      upperBound: three,
    });
    expect(
      [true, undefined, false].map((nan) => partitioned('double', 'identity').reads(summary(nan), 'gt', 10)),
    ).toEqual([true, true, false]);
  });
});

describe('judging a file', () => {
  it('proves one predicate by the partition and another by the metrics', () => {
    const table = emptyTable(['region string', 'n int'], [[['region', 'identity', 1]]]);
    // The file does not store the region.
    const file = dataFile('f', { ...metricsOf(table, [[null, 5]]), partition: ['East'] });
    const filter = and([where(table, 'region', 'eq', 'East'), where(table, 'n', 'gt', 1)]);
    expect(fileEvaluator(filter, table.metadata).mustMatch(file)).toBe(true);
    expect(fileEvaluator(where(table, 'region', 'is-null'), table.metadata).mightMatch(file)).toBe(false);
  });

  it('tells a partition field from a column with the same id', () => {
    const table = emptyTable(['a int', 'b int'], [[['a', 'identity', 1, 2]]]);
    const file = dataFile('f', { ...metricsOf(table, [[1, 9]]), partition: [1] });
    expect(
      fileEvaluator(and([where(table, 'a', 'eq', 1), where(table, 'b', 'eq', 9)]), table.metadata).mustMatch(file),
    ).toBe(true);
  });
});
