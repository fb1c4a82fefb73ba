// A scratch warehouse as the main thread sees it. This imports none of the engine.
import { proxy } from 'comlink';
import { Supervised, type WorkerHandle } from '../runtime/supervised';
import { BergyError } from '../spec/errors';
import { forwarding } from './forward';
import type { Move, ScratchSession, ScratchSettings, ScratchState } from './scratch-api';

/** Resolves with whether statements may send requests to an origin. */
export type AskHost = (origin: string) => Promise<boolean>;

/** What a scratch worker exposes. */
export interface ScratchHost extends ScratchSession {
  /** It is the first call. */
  start(
    settings: ScratchSettings & { siteUrl: string },
    ask: AskHost,
    onState: (state: ScratchState) => void,
  ): Promise<void>;
}

export interface ScratchClient extends ScratchSession {
  /** Ends the worker, and so the warehouse. */
  close(): void;
}

/** How long a cancelled statement may run on before its worker is ended. */
const GRACE_MS = 500;

function spawnScratchWorker(): WorkerHandle {
  return new Worker(new URL('../../workers/session.ts', import.meta.url), { type: 'module', name: 'bergy-scratch' });
}

/** After a crash, or a cancel that the worker was too busy to hear, a new worker replays the moves. */
export function connectScratch(
  settings: ScratchSettings,
  ask: AskHost,
  spawn: () => WorkerHandle = spawnScratchWorker,
): ScratchClient {
  const watchers: (() => void)[] = [];
  const running = new Set<number>();
  let moves: readonly Move[] = [];
  let closed = false;

  const onState = (state: ScratchState): void => {
    moves = state.moves;
    for (const watcher of watchers) watcher();
  };
  const start = (): { worker: Supervised<ScratchHost>; ready: Promise<unknown> } => {
    const worker = new Supervised<ScratchHost>(spawn());
    const ready = worker.call(async (host) => {
      await host.start({ ...settings, siteUrl: globalThis.location?.href }, proxy(ask), proxy(onState));
      if (moves.length > 0) await host.replay(moves);
    });
    // If it fails, so does every later call, which reports it.
    return { worker, ready: ready.catch(() => {}) };
  };
  let current = start();

  const call = async <T>(use: (host: ScratchHost) => Promise<T>): Promise<T> => {
    if (!current.worker.alive && !closed) current = start();
    const { worker, ready } = current;
    await ready;
    return worker.call((host) => use(host as unknown as ScratchHost));
  };

  return forwarding<ScratchClient>(call, {
    run(runId, ...rest) {
      running.add(runId);
      return call((host) => host.run(runId, ...rest)).finally(() => running.delete(runId));
    },
    cancel(runId) {
      const stop = (): void => current.worker.stop(new BergyError('CANCELLED', 'The statement was cancelled.'));
      if (running.has(runId)) setTimeout(() => running.has(runId) && stop(), GRACE_MS);
      return call((host) => host.cancel(runId));
    },
    join: (name, onStep) => call((host) => host.join(name, onStep && proxy(onStep))),
    watch: async (watcher) => void watchers.push(watcher),
    close() {
      closed = true;
      current.worker.stop(new BergyError('CANCELLED', 'The scratch warehouse was closed.'));
    },
  });
}
