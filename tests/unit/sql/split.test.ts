import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseExpression, parseName, parseScript } from '../../../src/sql/parser/parse';
import { quoteParts, quoteString } from '../../../src/spec/quote';
import { splitStatements } from '../../../src/sql/split';

const pieces = (text: string) => splitStatements(text).map(({ start, end }) => text.slice(start, end));

describe('splitting a script', () => {
  it('leaves out the semicolons, space and comments around a statement', () => {
    expect(pieces(' -- one\nSELECT 1 /* a */ ;;\n SELECT /* b */ 2 -- end')).toEqual(['SELECT 1', 'SELECT /* b */ 2']);
    expect(pieces(' ; -- nothing')).toEqual([]);
  });

  it.each([`';'`, `'\\';'`, `'a'';'`, `";"`, '1 `;`', '1 `a``;`', `r'\\'`, '1 /* /* ; */ ; */ + 1', `1 -- ';\n + 1`])(
    'agrees with the parser about the end of SELECT %s',
    (item) => {
      const script = `SELECT ${item}; SELECT 2`;
      expect(pieces(script)).toEqual([`SELECT ${item}`, 'SELECT 2']);
      expect(parseScript(script)).toHaveLength(2);
    },
  );

  it('does not take the last letter of a word for the start of a raw string', () => {
    expect(pieces(`SELECT a OR'\\';'; SELECT 2`)).toEqual([`SELECT a OR'\\';'`, 'SELECT 2']);
  });

  it('runs an unfinished string or comment to the end', () => {
    expect(pieces(`SELECT 'a; b`)).toEqual([`SELECT 'a; b`]);
    expect(pieces('SELECT /* a; b')).toEqual(['SELECT /* a; b']);
  });
});

describe('quoting', () => {
  const awkward = fc.constantFrom(...'\'"`\\%_.;\n -*/é😀a1', 'select', 'null', 'u0041', '1e3');
  const text = fc.string({ unit: awkward, maxLength: 6 });

  it('gives text that parses back to itself', () => {
    const property = fc.property(text, fc.array(text, { minLength: 1, maxLength: 3 }), (value, parts) => {
      expect(parseExpression(quoteString(value))).toMatchObject({ value });
      expect(parseName(quoteParts(parts))).toEqual(parts);
      expect(parseExpression(quoteParts(parts))).toMatchObject({ kind: 'name', parts });
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  it('leaves plain names alone', () => {
    expect(quoteParts(['test', 'db', 'table', 'my-table', 'order'])).toBe('test.db.table.`my-table`.`order`');
  });
});
