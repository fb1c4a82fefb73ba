// Kills in the middle of a commit, in a persistent profile. The statements and their model are the simulation's.
import { type BrowserContext, chromium, type Page } from '@playwright/test';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BROWSER_ARGS, findBrowser } from '../../scripts/browser';
import { seededRandom } from '../support/random';
import { drawTable, QUERY, type Rows, type Statement, textOf } from '../unit/simulation/model';
import { expect, PLANNED_CRASH, test } from './support/test';

const KILLS = Number(process.env.KILLS ?? 3);
const KILLS_A_TABLE = 10;
const VERSION = 'SELECT file FROM t.metadata_log_entries ORDER BY timestamp DESC LIMIT 1';

/** A browser on one profile, which opens again whatever a kill has closed. */
class Victim {
  private context?: BrowserContext;
  private page?: Page;

  constructor(
    private readonly profile: string,
    private readonly url: string,
  ) {}

  async open() {
    this.context ??= await chromium.launchPersistentContext(this.profile, {
      executablePath: findBrowser(),
      args: [...BROWSER_ARGS],
      serviceWorkers: 'block',
    });
    if (this.page) return;
    this.page = await this.context.newPage();
    await this.page.addInitScript(() => {
      window.Worker = new Proxy(Worker, {
        construct: (Real, [url, options]) => ((window as any)[options.name] = new Real(url, options)),
      });
    });
    await this.page.goto(this.url);
  }

  sql(text: string): Promise<any[]> {
    return this.page!.evaluate(async (text) => (await (window as any).bergy.sql(text)).rows, text);
  }

  /** Does the slow part first, and gives the function that kills. */
  async aimAt(target: 'page' | 'worker' | 'browser') {
    const [context, page] = [this.context!, this.page!];
    if (target === 'worker') {
      return () =>
        page.evaluate((message) => {
          const worker: Worker = (window as any)['bergy-session'];
          worker.terminate();
          worker.dispatchEvent(new ErrorEvent('error', { message }));
        }, PLANNED_CRASH);
    }
    const devTools = await context.browser()!.newBrowserCDPSession();
    const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
    await devTools.detach();
    return async () => {
      const gone = target === 'page' ? page.waitForEvent('crash') : context.waitForEvent('close');
      for (const { type, id } of processInfo) {
        if (target === 'browser' || type === 'renderer') killProcess(id);
      }
      await gone;
      this.page = undefined;
      if (target === 'page') await page.close();
      else this.context = undefined;
    };
  }

  async close() {
    await this.context?.close();
  }
}

function killProcess(id: number) {
  try {
    process.kill(id, 'SIGKILL');
  } catch (error: any) {
    if (error.code !== 'ESRCH') throw error;
  }
}

for (const [seed, target] of (['page', 'worker', 'browser'] as const).entries()) {
  test(`killing the ${target} in mid-commit loses no acknowledged commit and breaks no table`, async ({ site }) => {
    test.setTimeout(60_000 * (1 + KILLS));
    const random = seededRandom(seed);
    const profile = await mkdtemp(path.join(tmpdir(), 'bergy-kills-'));
    const victim = new Victim(profile, site.url);
    const counts = { acknowledged: 0, 'before any file': 0, 'inside, without effect': 0, 'inside, with effect': 0 };
    let table!: ReturnType<typeof drawTable>;
    let rows: Rows = [];
    let usualMs = 0;
    const after = ({ apply }: Statement) => apply?.(rows!) ?? rows;
    const removeOrphans = () => victim.sql(table.removeOrphans().sql);
    async function run(statement: Statement) {
      const start = performance.now();
      await victim.sql(statement.sql);
      usualMs = performance.now() - start;
      rows = after(statement);
    }

    try {
      await victim.open();
      for (let kills = 0; kills < KILLS; kills++) {
        if (kills % KILLS_A_TABLE === 0) {
          table = drawTable(random);
          await victim.sql('DROP TABLE IF EXISTS t PURGE');
          for (const statement of table.setUp) await run(statement);
        }
        // The first loads the codecs, so the second tells how long a commit takes.
        for (const statement of [table.insert(), table.writer()]) await run(statement);
        await removeOrphans();
        const version = await victim.sql(VERSION);

        const kill = await victim.aimAt(target);
        const statement = random.chance(0.8) ? table.writer() : table.maintainer();
        const outcome = victim.sql(statement.sql).then(
          () => 'acknowledged',
          (error: Error) => error.message,
        );
        await sleep((usualMs * random.int(120)) / 100);
        await kill();
        expect(await outcome).toMatch(/^acknowledged$|crash|closed/);
        const acknowledged = (await outcome) === 'acknowledged';

        await victim.open();
        const moved = String(await victim.sql(VERSION)) !== String(version);
        if (acknowledged || moved) rows = after(statement);
        const where = `kill ${kills + 1}, in ${statement.sql}`;
        expect(textOf(await victim.sql(QUERY)), where).toBe(textOf(rows));
        const leftFiles = (await removeOrphans()).length > 0;
        expect(await victim.sql("CALL system.verify_table('t')"), where).toEqual([]);
        if (acknowledged) counts.acknowledged++;
        else counts[moved ? 'inside, with effect' : leftFiles ? 'inside, without effect' : 'before any file']++;
      }
      console.log(`${KILLS} kills of the ${target}:`, counts);
    } finally {
      await victim.close();
      await rm(profile, { recursive: true, force: true, maxRetries: 3 });
    }
  });
}
