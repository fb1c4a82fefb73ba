// Each line in cases/ is `expression  ==>  type = value`, or `expression  ==>  ERROR_CODE`. The expressions are
// model-written. The answers are those of Spark 4.1 on Java 17: its type, and its value cast to a string (a binary in
// hexadecimal). An error is ANALYSIS where Spark rejects the types or a constant format, and otherwise EXECUTION.
import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { BergyError } from '../../../../src/spec/errors';
import { openSession } from '../../../support/session';

const folder = new URL('cases/', import.meta.url);
const db = openSession();

async function answer(expression: string, binary: boolean): Promise<string> {
  const text = binary ? 'hex(x)' : 'CAST(x AS STRING)';
  try {
    const [[type, value]] = await db.rows(`SELECT typeof(x), ${text} FROM (SELECT ${expression} AS x)`);
    return `${type} = ${JSON.stringify(value)}`;
  } catch (error) {
    if (error instanceof BergyError) return error.code;
    throw error;
  }
}

describe.each(readdirSync(folder))('Bergy agrees with Spark on %s', (file) => {
  const lines = readFileSync(new URL(file, folder), 'utf8').trimEnd().split('\n');
  for (const [expression, expected] of lines.map((line) => line.split('  ==>  '))) {
    it(expression, async () => {
      expect(await answer(expression, expected.startsWith('binary ='))).toBe(expected);
    });
  }
});
