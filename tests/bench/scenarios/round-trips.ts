// A point query on a remote table of 10,000 files, with each request delayed as a distant store's would be.
import assert from 'node:assert/strict';
import path from 'node:path';
import { serve } from '../../e2e/support/servers';
import type { Scenario } from '../support/figures';
import { inNewTab } from '../support/tab';
import { openWarehouse, WAREHOUSE, writeOnce } from '../support/tables';

const [MANIFESTS, FILES_EACH, ROWS_EACH] = [20, 500, 10];
const LATENCY_MS = 50;
const WANTED = 54_321;

interface Span {
  url: string;
  start: number;
  end: number;
}

/** The longest chain of requests of which each began after the one before had ended. */
function inSequence(spans: Span[]) {
  let [count, free] = [0, -Infinity];
  for (const { start, end } of spans.toSorted((a, b) => a.end - b.end))
    if (start >= free) [count, free] = [count + 1, end];
  return count;
}

export const roundTrips: Scenario = async function* () {
  const rows = FILES_EACH * ROWS_EACH;
  const inserts = Array.from(
    { length: MANIFESTS },
    (_, i) => `INSERT INTO many_files SELECT id, sha2(string(id), 256) FROM range(${i * rows}, ${(i + 1) * rows})`,
  );
  const create = `CREATE TABLE many_files (id bigint, note string) PARTITIONED BY (truncate(${ROWS_EACH}, id))`;
  const script = ['CREATE NAMESPACE distant', 'USE distant', create, ...inserts].join(';');
  await writeOnce('distant', () => openWarehouse().session.sql(script));

  const folder = path.join(WAREHOUSE, 'distant/many_files');
  let spans: Span[] = [];
  const server = await serve(folder, {
    cors: true,
    async before(request, response) {
      const span = { url: request.url!, start: performance.now(), end: Infinity };
      spans.push(span);
      // Without this, the browser's own cache would be measured.
      response.setHeader('Cache-Control', 'no-store');
      await new Promise((resolve) => setTimeout(resolve, LATENCY_MS));
      span.end = performance.now();
    },
  });
  const query = `SELECT id FROM many_files WHERE id = ${WANTED}`;
  try {
    yield* await inNewTab(async (tab) => {
      const measure = async (text: string) => {
        spans = [];
        const { rows, stats, ms } = await tab.sql(text);
        assert.deepEqual([rows, stats.filesTotal], [[[String(WANTED)]], MANIFESTS * FILES_EACH]);
        return { ms, spans };
      };
      await tab.start();
      const cold = await measure(
        `CALL system.register_table('many_files', '${server.url}metadata/v${MANIFESTS + 1}.metadata.json'); ${query}`,
      );
      const again = await measure(query);
      // The cache reaches the disk in batches, a moment after the reads.
      await tab.bench.page.waitForTimeout(3000);
      await tab.start();
      const reloaded = await measure(query);
      const immutable = ({ spans }: typeof cold) => spans.filter(({ url }) => !url.endsWith('.metadata.json')).length;
      return [
        { label: 'a point query, from the metadata URL', value: cold.ms, unit: 'ms' },
        { label: 'its round trips in sequence', value: inSequence(cold.spans), unit: '', atMost: 6 },
        { label: 'requests when it is repeated', value: again.spans.length, unit: '', atMost: 0 },
        {
          label: 'requests after a reload, but for the metadata file',
          value: immutable(reloaded),
          unit: '',
          atMost: 0,
        },
      ];
    });
  } finally {
    server.close();
  }
};
