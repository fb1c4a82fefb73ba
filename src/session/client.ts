// The session as the main thread sees it. This is in the first download, so it imports none of the engine.
import { proxy, type Remote } from 'comlink';
import { createFlag, type Flag } from '../runtime/interrupt';
import { createSpawner, type Spawner } from '../runtime/spawner';
import { Supervised, type WorkerHandle } from '../runtime/supervised';
import { BergyError } from '../spec/errors';
import type { Session } from './api';
import { forwarding } from './forward';
import type { Served } from './served';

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

  return forwarding<Session>(call, {
    run(runId, text) {
      const flag = createFlag();
      flags.set(runId, flag);
      return call((host) => host.run(runId, text, flag.url)).finally(() => {
        flag.raise();
        flags.delete(runId);
      });
    },
    cancel(runId) {
      flags.get(runId)?.raise();
      const lastResort = setTimeout(() => flags.has(runId) && worker.stop(stuck()), PATIENCE_MS);
      return call((host) => host.cancel(runId)).finally(() => clearTimeout(lastResort));
    },
    watch: async (onChange) => void watchers.push(onChange),
  });
}
