// Each file in `answers/` holds queries over `tables.sql`, with what Spark 4.1 gave for them: the columns, then
// the rows with each value cast to a string. The order of the rows counts only after the word `ordered`.
import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

const FOLDER = new URL('answers/', import.meta.url);
const read = (name: string) => readFileSync(new URL(name, FOLDER), 'utf8');
const db = openSession();

/** The last digits of a double depend on the order in which it was added up. */
function rowText(row: unknown[]) {
  return JSON.stringify(
    row.map((value) => (/^-?\d+\.\d{13,}$/.test(`${value}`) ? Number(value).toPrecision(12) : value)),
  );
}

async function expectFailure(sql: string) {
  const { code, position } = await db.error(sql);
  expect(['SYNTAX', 'ANALYSIS', 'NOT_FOUND', 'EXECUTION']).toContain(code);
  if (code !== 'EXECUTION') expect(position).toBeDefined();
}

async function expectAnswer(sql: string, [header, ...lines]: string[]) {
  const columns = (await db.rows(`DESCRIBE QUERY ${sql}`)).map(([name, type]) => `${name}: ${type}`);
  expect(columns).toEqual(JSON.parse(header));
  const names = columns.map((_, i) => `c${i}`);
  const rows = await db.rows(`SELECT ${names.map((name) => `string(${name})`)} FROM (${sql}) t(${names})`);
  const ordered = lines[0] === 'ordered';
  const [got, expected] = [rows, lines.slice(ordered ? 1 : 0).map((line) => JSON.parse(line))].map((each) =>
    ordered ? each.map(rowText) : each.map(rowText).sort(),
  );
  expect(got).toEqual(expected);
}

beforeAll(() => db.sql(read('tables.sql')), 60_000);

describe.each(readdirSync(FOLDER).filter((name) => name.endsWith('.txt')))('%s', (file) => {
  for (const block of read(file).trim().split('\n\n')) {
    const [sql, ...answer] = block.split('\n');
    it(sql, () => (answer[0].startsWith('error') ? expectFailure(sql) : expectAnswer(sql, answer)));
  }
});
