import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { MemoryIO } from '../../../src/io/memory';
import { parseScript } from '../../../src/sql/parser/parse';
import { PROCEDURES } from '../../../src/sql/procedures/registry';
import { STATEMENT_KINDS } from '../../../src/sql/run';
import { serveFiles } from '../../support/http';
import { openSession } from '../../support/session';

const OPT_IN = '<!-- A test runs the SQL examples of this page. -->';

const pages = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, text: readFileSync(`docs/${name}`, 'utf8') }))
  .filter(({ name, text }) => name === 'sql.md' || text.split('\n').includes(OPT_IN))
  .map(({ name, text }) => ({
    name,
    text,
    examples: [...text.matchAll(/```sql\n([^]*?)```/g)].flatMap(([, block]) =>
      [...block.matchAll(/\s*([^]*?);\n(?:--> (.*))?/g)].map(([, sql, answer]) => ({ sql, answer })),
    ),
  }));

/** Stands in for the manual's remote host. */
async function serveLake() {
  const io = new MemoryIO();
  const writer = openSession({ warehouse: { catalog: new HadoopCatalog({ warehouse: 'file:/w', io }) } as any });
  await writer.sql('CREATE NAMESPACE lake; CREATE TABLE lake.trips AS SELECT 1 AS id');
  return serveFiles(new Map([...io.files].map(([location, bytes]) => [location.replace('file:/w', ''), bytes])));
}

it.each(pages)('runs every example of $name, with the answer that it shows', async ({ examples }) => {
  expect(examples).not.toEqual([]);
  const [db, lake] = [openSession(), await serveLake()];
  for (const { sql: written, answer } of examples) {
    let sql = written.replaceAll('https://example.com', lake.url);
    if (sql.includes('1234')) {
      sql = sql.replaceAll(
        '1234',
        await db.value('SELECT min_by(snapshot_id, committed_at) FROM shop.orders.snapshots'),
      );
    }
    const outcome = await db.rows(sql).catch((error) => `error ${error.code} ${error.message}`);
    if (answer?.startsWith('error')) expect(outcome, sql).toMatch(`${answer} `);
    else expect(outcome, sql).toEqual(answer ? JSON.parse(answer) : expect.any(Array));
  }
});

it('has an example of every statement, and names every procedure', () => {
  const examples = pages.flatMap((page) => page.examples);
  const shown = new Set(examples.flatMap(({ sql }) => parseScript(sql)).map((statement) => statement.kind as string));
  expect(STATEMENT_KINDS.filter((kind) => !shown.has(kind))).toEqual([]);
  expect([...PROCEDURES.keys()].filter((name) => !pages.some(({ text }) => text.includes(name)))).toEqual([]);
});
