import assert from 'node:assert/strict';
import { mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { timed, type Scenario } from '../support/figures';
import { inNewTab } from '../support/tab';

const MEGABYTES = Number(process.env.BENCH_IMPORT_MB ?? 500);
const MOST_POLLS = 1200;
const CITIES = ['Tromsø', 'Nuuk', '"Juneau, Alaska"', 'Ushuaia', 'Hobart', 'Reykjavík', 'Мурманск'];

function line(id: number) {
  const mixed = Math.imul(id, 2654435761) >>> 0;
  const at = new Date(1.7e12 + id * 7000).toISOString();
  const zip = String(mixed % 100_000).padStart(5, '0');
  const note = `order ${mixed.toString(36)} for customer ${mixed % 99_991}`;
  const price = ((mixed % 1e6) / 100).toFixed(2);
  return `${id},${zip},${CITIES[mixed % 7]},${price},${id % 50},${at.slice(0, 10)},${at.slice(0, 19)},${id % 3 === 0},${note}\n`;
}

async function writeCsv(file: string) {
  const handle = await open(file, 'w');
  let [rows, bytes] = [0, (await handle.write('id,zip,city,price,quantity,day,placed,paid,note\n')).bytesWritten];
  while (bytes < MEGABYTES * 1e6)
    bytes += (await handle.write(Array.from({ length: 5000 }, () => line(rows++)).join(''))).bytesWritten;
  await handle.close();
  return rows;
}

/** Through the dialog, as a user does it. */
export const importCsv: Scenario = async function* () {
  const folder = await mkdtemp(path.join(tmpdir(), 'bergy-import-'));
  const file = path.join(folder, 'big.csv');
  let ms = 0;
  const run = async () => {
    const rows = await writeCsv(file);
    return inNewTab(async ({ bench, start, sql, peakMemory }) => {
      const { page, dialog } = bench;
      await start();
      await bench.button('Import…').click();
      const shown = new Set<string>();
      const peak = await peakMemory(async () => {
        await dialog.locator('input[type=file]').setInputFiles(file);
        await dialog.getByRole('table').waitFor();
        ms = await timed(async () => {
          await bench.button('Import').click();
          for (let polls = 0; await dialog.isVisible(); await page.waitForTimeout(250)) {
            assert.ok(polls++ < MOST_POLLS, 'The import did not end.');
            assert.deepEqual(await dialog.getByRole('alert').allTextContents(), []);
            for (const text of await dialog.getByText(/: \d+%$/).allTextContents()) shown.add(text);
          }
        });
      });
      assert.ok(shown.size > 1, 'The dialog showed no progress.');
      assert.deepEqual((await sql('SELECT count(*), sum(id), min(length(zip)), typeof(max(placed)) FROM big')).rows, [
        [String(rows), String((rows * (rows - 1)) / 2), 5, 'timestamp_ntz'],
      ]);
      return peak;
    });
  };
  const memory = await run().finally(() => rm(folder, { recursive: true }));
  yield { label: `import of a ${MEGABYTES} MB CSV, with progress`, value: ms, unit: 'ms' };
  yield { label: 'its peak memory', value: memory, unit: 'MiB', atMost: 1024 };
};
