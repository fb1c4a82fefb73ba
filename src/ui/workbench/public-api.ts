import type { Bergy } from '../../session/api';
import { toBergyError } from '../../spec/errors';
import type { Outcome } from '../history/history.svelte';
import type { Workbench } from './workbench.svelte';

export interface PublicApi {
  bergy: Bergy;
  /** Whether a program is making calls, or has only just paused. */
  isBusy(): boolean;
}

const PAUSE_MS = 1500;

/** `window.bergy`: the session's calls, noted in the history. They wait for `ready`, and for nothing else on the screen. */
export function createPublicApi(bench: Workbench, ready: Promise<void>): PublicApi {
  const { session, history, catalog } = bench;
  let underWay = 0;
  let lastEnd = -Infinity;
  bench.isProgramBusy = (pauseMs) => underWay > 0 || performance.now() - lastEnd < pauseMs;

  async function call<T>(text: string, run: () => Promise<T>, rowsOf?: (result: T) => number | undefined): Promise<T> {
    underWay++;
    await ready;
    bench.makeWay();
    const start = performance.now();
    const outcome: Omit<Outcome, 'elapsedMs'> = {};
    try {
      const result = await run();
      outcome.rowCount = rowsOf?.(result);
      return result;
    } catch (error) {
      outcome.errorCode = toBergyError(error).code;
      throw error;
    } finally {
      underWay--;
      lastEnd = performance.now();
      history.add(String(text), { ...outcome, elapsedMs: lastEnd - start });
      catalog.refreshSoon();
    }
  }

  return {
    bergy: {
      sql: (text) =>
        call(
          text,
          () => session.sql(text),
          ({ columns, rows }) => (columns.length > 0 ? rows.length : undefined),
        ),
      arrow: (text) => call(text, () => session.arrow(text)),
    },
    isBusy: () => bench.isProgramBusy(PAUSE_MS),
  };
}
