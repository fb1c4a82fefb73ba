import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseScript } from '../../../../src/sql/parser/parse';
import { parseError } from '../../../support/syntax';

describe('a syntax error', () => {
  it.each([
    ['SELEC 1', 'SELECT', 1],
    ['SELECT * FORM t', 'FROM', 10],
    ['SELECT a FORM t', 'FROM', 10],
    ['SELECT * FROM t WHER a = 1', 'WHERE', 17],
    ['SELECT a FROM t GROPU BY a', 'GROUP', 17],
    ['SELECT * FROM a LEFT JION b', 'JOIN', 22],
    ['INSERT INTO t VALEUS (1)', 'VALUES', 15],
    ['CREATE TABEL t (a INT)', 'TABLE', 8],
    ['ALTER TABLE t ADD PARTITON FIELD a', 'PARTITION', 19],
    ['SELECT * FROM t VERSON AS OF 1', 'VERSION', 17],
  ])('in %s suggests %s', (text, keyword, column) => {
    const { code, hint, position } = parseError(text);
    expect([code, hint, position]).toEqual(['SYNTAX', `Did you mean ${keyword}?`, { line: 1, column }]);
  });

  it.each([
    ['SELECT 1 +', 'Expected an expression but found the end of the statement.', 1, 11],
    ['SELECT a,\nFROM t', 'Expected an expression but found FROM.', 2, 1],
    ['SELECT (1; SELECT 2', 'Expected ")" but found the end of the statement.', 1, 10],
    ['SELECT * FROM WHERE a', 'Expected a table but found WHERE.', 1, 15],
    ['SELECT * FROM t ORDER a', 'Expected BY but found a.', 1, 23],
    ['SELECT 1 # 2', 'Expected the end of the statement but found "#".', 1, 10],
    ['SELECT a IS 1', 'Expected NULL, UNKNOWN, TRUE, FALSE or DISTINCT but found 1.', 1, 13],
    ['hello', 'Expected a statement such as SELECT, INSERT or CREATE but found hello.', 1, 1],
    [`SELECT 1;\nSELECT 'a`, `This string has no closing '.`, 2, 8],
    ['SELECT 1 /* a', 'This comment has no closing */.', 1, 10],
    [`CREATE TABLE t (a INT) COMMENT 'x' COMMENT 'y'`, 'COMMENT is given twice.', 1, 36],
    ['MERGE INTO t USING s ON a WHEN MATCHED THEN INSERT *', 'WHEN MATCHED can only UPDATE or DELETE.', 1, 45],
  ])('in %j says: %s', (text, message, line, column) => {
    expect(parseError(text)).toMatchObject({ code: 'SYNTAX', message, position: { line, column } });
  });

  it.each([
    ['SELECT a, FROM t', 'comma'],
    ['SELECT f(a FROM t', 'line 1, column 9 is never closed'],
    ['SELECT * FROM t\nSELECT 2', 'semicolon'],
    ['SELECT * FROM my-table', 'backticks'],
    [`SELECT 1 AS 'one'`, 'backticks'],
    ['SELECT ‘a’', 'straight quotes'],
    ['SELECT TOP 3 * FROM t', 'LIMIT'],
    ['MERGE INTO t USING s ON a WHEN MATCHED THEN DELETE WHEN MATCHED AND b THEN DELETE', 'condition'],
  ])('in %j has a hint about %s', (text, topic) => expect(parseError(text).hint).toContain(topic));

  it.each([
    ['ANALYZE TABLE t COMPUTE STATISTICS', 'ANALYZE TABLE'],
    ['CREATE TABLE t (a INT) USING csv', 'csv'],
    ['SELECT a COLLATE UTF8_LCASE', 'UTF8_LCASE'],
  ])('is not what valid SQL such as %s gets', (text, feature) => {
    expect(parseError(text)).toMatchObject({ code: 'UNSUPPORTED', message: expect.stringContaining(feature) });
  });

  it('is the worst that a damaged statement leads to, and the parser recovers', () => {
    const statements = [
      `WITH c AS ( SELECT - 1.5 , CASE WHEN a IN ( 1 ) THEN f ( x -> x ) OVER ( ORDER BY b ) END FROM t ) SELECT INTERVAL '1' DAY , CAST ( a AS MAP < INT , INT > ) FROM c JOIN d USING ( a ) GROUP BY CUBE ( a ) LIMIT 1`,
      `CREATE TABLE t ( a DECIMAL ( 9 , 2 ) NOT NULL ) PARTITIONED BY ( bucket ( 4 , a ) ) TBLPROPERTIES ( 'k' = 'v' )`,
      'ALTER TABLE t CREATE BRANCH b AS OF VERSION 1 RETAIN 2 DAYS WITH SNAPSHOT RETENTION 3 SNAPSHOTS',
      'MERGE INTO t USING s ON a WHEN NOT MATCHED THEN INSERT ( a ) VALUES ( 1 )',
    ].map((text) => text.split(' '));
    const edit = fc.tuple(fc.nat(60), fc.nat(2), fc.subarray(statements.flat(), { maxLength: 1 }));
    const property = fc.property(fc.constantFrom(...statements), fc.array(edit, { maxLength: 3 }), (words, edits) => {
      const damaged = edits.reduce((all, [at, cut, added]) => all.toSpliced(at % all.length, cut, ...added), words);
      try {
        parseScript(damaged.join(' '));
      } catch (error) {
        expect(error).toMatchObject({ name: 'BergyError', position: { line: 1, column: expect.any(Number) } });
      }
      expect(parseScript(words.join(' '))).toHaveLength(1);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
