import { describe, expect, it } from 'vitest';
import { typeName } from '../../../../src/exec/types';
import { parseExpression, parseType } from '../../../../src/sql/parser/parse';
import { bare, parseError } from '../../../support/syntax';

const expr = (text: string) => bare(parseExpression(text));

describe('literals', () => {
  it.each([
    ['2147483647', 'int', 2147483647],
    ['-2147483648', 'int', -2147483648],
    ['- 0', 'int', 0],
    ['2147483648', 'bigint', 2147483648n],
    ['-9223372036854775808', 'bigint', -(2n ** 63n)],
    ['9223372036854775808', 'decimal(19,0)', 2n ** 63n],
    ['1L', 'bigint', 1n],
    ['-128y', 'tinyint', -128],
    ['7S', 'smallint', 7],
    ['00.10', 'decimal(2,2)', 10n],
    ['0.00', 'decimal(2,2)', 0n],
    ['-.5', 'decimal(1,1)', -5n],
    ['1.', 'decimal(1,0)', 1n],
    ['1e3BD', 'decimal(4,0)', 1000n],
    ['1.5e-2bd', 'decimal(3,3)', 15n],
    ['1e3', 'double', 1000],
    ['-0.0D', 'double', -0],
    ['0.1f', 'float', Math.fround(0.1)],
    [`'it''s' " a ""b"""`, 'string', `it's a "b"`],
    [String.raw`'\101\0\t\Z\%\_\q\u0041\U0001F600\\'`, 'string', 'A\0\t\x1a\\%\\_qA😀\\'],
    [String.raw`r'\d+\'`, 'string', '\\d+\\'],
    [`x'abc'`, 'binary', Uint8Array.of(0x0a, 0xbc)],
    ['NULL', 'void', null],
    ['True', 'boolean', true],
    [`DATE '1970-01-02'`, 'date', 1],
    [`DATE 'epoch'`, 'date', 0],
    [`TIME '00:00:01'`, 'time', 1_000_000n],
    [`TIMESTAMP '1970-01-01 01:00:00+01:00'`, 'timestamp', 0n],
    [`TIMESTAMP_NTZ '1970-01-01 00:00:01'`, 'timestamp_ntz', 1_000_000n],
    ['INTERVAL 2 YEARS -1 MONTH', 'interval year to month', 23],
    [`INTERVAL -'1-2' YEAR TO MONTH`, 'interval year to month', -14],
    [`INTERVAL '1 day 2 hours'`, 'interval day to hour', 93_600_000_000n],
    [`INTERVAL '1.5' SECOND`, 'interval second', 1_500_000n],
  ])('reads %s as Spark does', (text, type, value) => {
    const literal = expr(text);
    expect([literal.kind, typeName(literal.type), literal.value]).toEqual(['literal', type, value]);
  });

  it.each(['128Y', '1e400', '1e39F', '9'.repeat(39), `DATE '2023-02-29'`, `x'zz'`, 'INTERVAL 1 MONTH 1 DAY'])(
    'refuses %s, and points at it',
    (text) => expect(parseError(`SELECT ${text}`)).toMatchObject({ code: 'SYNTAX', position: { line: 1, column: 8 } }),
  );
});

describe('operators', () => {
  it.each([
    ['a + b * c - d', '(a + (b * c)) - d'],
    ['a DIV b % c', '(a div b) % c'],
    ['a | b ^ c & d << e + f', 'a | (b ^ (c & (d << (e + f))))'],
    ['a = b + 1 IS NULL', '(a = (b + 1)) IS NULL'],
    ['NOT a = b AND c OR d', '((NOT (a = b)) AND c) OR d'],
    ['a BETWEEN b AND c AND d', '(a BETWEEN b AND c) AND d'],
    ['-a[0].b::int', '-(CAST((a[0]).b AS INT))'],
    ['a -1', 'a - (1)'],
    ['a || b + c', 'concat(a, b) + c'],
    ['a == b', 'a = b'],
    ['a <> b', 'NOT (a = b)'],
    ['!a', 'NOT a'],
    ['and(a, in(b, 1, 2))', 'a AND b IN (1, 2)'],
    ["IDENTIFIER('t.`a b`')", 't.`a b`'],
    ['a IS DISTINCT FROM b', 'NOT (a <=> b)'],
    ['a IS NOT TRUE', 'NOT (a IS TRUE)'],
    ['a IS NOT UNKNOWN', 'a IS NOT NULL'],
    ['a NOT IN (1, 2)', 'NOT (a IN (1, 2))'],
    [`a NOT LIKE ANY ('x', 'y')`, `NOT (a LIKE 'x') OR NOT (a LIKE 'y')`],
    [`a ILIKE ALL ('x', 'y')`, `a ILIKE 'x' AND a ILIKE 'y'`],
    [`a REGEXP 'x'`, `a RLIKE 'x'`],
    ['SUBSTR(s FROM 1 FOR 2)', 'substring(s, 1, 2)'],
    ['substring(s, 1 IS DISTINCT FROM 2)', '`substring`(s, NOT (1 <=> 2))'],
    ['position(a IN s)', 'locate(a, s)'],
    ['overlay(s PLACING t FROM 2)', 'overlay(s, t, 2)'],
    [`trim(LEADING 'x' FROM s)`, `ltrim('x', s)`],
    ['trim(BOTH FROM s)', 'trim(s)'],
    ['extract(YEAR FROM d)', `extract('YEAR', d)`],
    ['dateadd(day, 1, d)', `timestampadd('day', 1, d)`],
    ['datediff(day, d)', '`datediff`(`day`, d)'],
    ['first(a IGNORE NULLS)', 'first(a) IGNORE NULLS'],
    ['sum(ALL a) OVER (ROWS 1 PRECEDING)', 'sum(a) OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)'],
    ['(x) -> x + 1', 'x -> (x + 1)'],
    ['a /* b /* c */ */ + -- d\n e', 'a + e'],
  ])('reads %s as %s', (text, plain) => expect(expr(text)).toEqual(expr(plain)));

  it('keeps a chain of AND or OR flat', () => {
    expect(expr('a OR b OR c').operands).toHaveLength(3);
  });

  it.each([
    ['(SELECT 1)', 'subquery'],
    ['((SELECT 1) + 1)', 'binary'],
    ['((SELECT 1) UNION (SELECT 2))', 'subquery'],
    ['(a, b)', 'row'],
    ['(a, b) -> a', 'lambda'],
    ['(values)', 'name'],
    ['(from, to)', 'row'],
    ['a IN (VALUES 1, 2)', 'in-query'],
    ['a IN ((SELECT 1))', 'in'],
    ['EXISTS (SELECT 1)', 'exists'],
    ['exists(a, x -> x)', 'call'],
    ['interval - 1', 'binary'],
    ['1st', 'name'],
    ['größe', 'name'],
    ['t.*', 'star'],
  ])('takes %s for a %s', (text, kind) => expect(expr(text).kind).toBe(kind));

  it('gives a call all of its clauses', () => {
    const text = 'F(DISTINCT a) WITHIN GROUP (ORDER BY b DESC NULLS FIRST) FILTER (WHERE c) RESPECT NULLS OVER w';
    expect(expr(text)).toEqual({
      kind: 'call',
      name: ['f'],
      args: [expr('a')],
      distinct: true,
      withinGroup: [{ expr: expr('b'), descending: true, nullsFirst: true }],
      filter: expr('c'),
      ignoreNulls: false,
      over: 'w',
    });
  });
});

describe('types', () => {
  it.each([
    ['Integer', 'int'],
    ['LONG', 'bigint'],
    ['real', 'float'],
    ['DECIMAL', 'decimal(10,0)'],
    ['numeric(5)', 'decimal(5,0)'],
    ['varchar(3)', 'string'],
    ['timestamp_ltz', 'timestamp'],
    ['TIMESTAMP WITHOUT TIME ZONE', 'timestamp_ntz'],
    ['INTERVAL DAY TO SECOND', 'interval day to second'],
    ['array<array<map<int,int>>>', 'array<array<map<int,int>>>'],
    [`STRUCT<a: INT NOT NULL COMMENT 'x', b timestamp>`, 'struct<a:int,b:timestamp>'],
    ['struct<>', 'struct<>'],
    ['a INT, b ARRAY<STRING>', 'struct<a:int,b:array<string>>'],
  ])('reads %s as %s', (text, name) => expect(typeName(parseType(text))).toBe(name));

  it("knows Iceberg's own", () => {
    expect(['uuid', 'time', 'fixed(4)'].map(parseType)).toEqual([
      { kind: 'uuid' },
      { kind: 'time' },
      { kind: 'fixed', length: 4 },
    ]);
  });

  it('still reads a shift after a nested type', () => {
    expect(expr('size(a::array<int>) >> 1').op).toBe('>>');
  });

  it.each([
    ['STRNG', 'Did you mean STRING?'],
    ['text', 'Did you mean STRING?'],
    ['varchar', 'Write it like VARCHAR(10), or use STRING.'],
    ['decimal(39, 0)', 'The precision goes from 1 to 38, and the scale from 0 to the precision.'],
  ])('helps with %s', (type, hint) => expect(parseError(`SELECT CAST(a AS ${type})`).hint).toBe(hint));
});
