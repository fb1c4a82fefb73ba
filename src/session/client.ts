// The session as the main thread sees it. This is in the first download, so it imports none of the engine.
import { proxy, type Remote } from 'comlink';
import { createFlag, type Flag } from '../runtime/interrupt';
import { createSpawner, type Spawner } from '../runtime/spawner';
import { Supervised, type WorkerHandle } from '../runtime/supervised';
import { BergyError } from '../spec/errors';
import type { Session } from './api';
import type { Inspector } from './inspect-api';
import type { Served } from './served';

type RemoteCalls = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** What the session worker exposes. */
export interface SessionHost extends Session {
  /** Tells the worker where the site is, since it serves the sample tables. It is the first call. */
  start(siteUrl: string, relay?: Served['relay'], spawner?: Spawner): Promise<void>;
}

/** How long the worker may stay deaf to a cancel, in one step that has no checkpoint, before it is ended. */
const PATIENCE_MS = 5000;

function stuck(): BergyError {
  return new BergyError('CANCELLED', 'The statement did not stop, so the session was started again.', {
    hint: 'Tables are intact. Settings, temporary views, catalogs and an open transaction are gone.',
  });
}

function spawnSessionWorker(): WorkerHandle {
  return new Worker(new URL('../../workers/session.ts', import.meta.url), { type: 'module', name: 'bergy-session' });
}

/**
 * Starts the session worker. Calls wait for it, and a failed one rejects with a `BergyError`. After a crash
 * the next call starts a new worker, which has the stored tables but not the settings or held results.
 */
export function connect(
  siteUrl: string = location.href,
  spawn: () => WorkerHandle = spawnSessionWorker,
  relay?: Served['relay'],
): Session {
  const watchers: (() => void)[] = [];
  const flags = new Map<number, Flag>();
  const notify = (): void => watchers.forEach((watcher) => watcher());

  const isFirefox = globalThis.navigator?.userAgent.includes('Firefox/');
  let children: ReturnType<typeof createSpawner> | undefined;

  const start = (): Supervised<SessionHost> => {
    children?.endAll();
    if (isFirefox) children = createSpawner();
    const started = new Supervised<SessionHost>(spawn());
    // If these fail, so does every later call, which reports it.
    started
      .call((host) => Promise.all([host.start(siteUrl, relay, children?.spawner), host.watch(proxy(notify))]))
      .catch(() => {});
    return started;
  };
  let worker = start();

  const call = <T>(use: (host: Remote<SessionHost>) => Promise<T>): Promise<T> => {
    if (!worker.alive) worker = start();
    return worker.call(use);
  };

  // Every name is a call, but for `then`, so that the inspector is not taken for a promise.
  const inspect = new Proxy({} as Inspector, {
    get: (_, name) =>
      typeof name === 'symbol' || name === 'then'
        ? undefined
        : (...args: unknown[]) => call((host) => (host.inspect as unknown as RemoteCalls)[name](...args)),
  });

  return {
    inspect,
    sql: (text) => call((host) => host.sql(text)),
    arrow: (text) => call((host) => host.arrow(text)),
    run(runId, text) {
      const flag = createFlag();
      flags.set(runId, flag);
      return call((host) => host.run(runId, text, flag.url)).finally(() => {
        flag.raise();
        flags.delete(runId);
      });
    },
    progress: (runId) => call((host) => host.progress(runId)),
    cancel(runId) {
      flags.get(runId)?.raise();
      const lastResort = setTimeout(() => flags.has(runId) && worker.stop(stuck()), PATIENCE_MS);
      return call((host) => host.cancel(runId)).finally(() => clearTimeout(lastResort));
    },
    allow: (runId) => call((host) => host.allow(runId)),
    rows: (runId, start, end) => call((host) => host.rows(runId, start, end)),
    export: (runId, format) => call((host) => host.export(runId, format)),
    release: (runId) => call((host) => host.release(runId)),
    catalogs: () => call((host) => host.catalogs()),
    describe: (table) => call((host) => host.describe(table)),
    current: () => call((host) => host.current()),
    functionNames: () => call((host) => host.functionNames()),
    recall: (history) => call((host) => host.recall(history)),
    watch: async (onChange) => void watchers.push(onChange),
  };
}
