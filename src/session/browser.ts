// The session as it runs in its worker.
import { transfer } from 'comlink';
import { DiskCache, indexedDbShelf } from '../io/disk-cache';
import { keepFilesIn } from '../io/file-cache';
import { relayingFetch } from '../io/http/relay';
import { storageQuota } from '../io/quota';
import { systemClock } from '../runtime/clock';
import { WorkerPool } from '../runtime/pool';
import { type Spawner, spawnThrough, startTaskWorker } from '../runtime/spawner';
import type { WorkerHandle } from '../runtime/supervised';
import { prepareGrammar } from '../sql/parser/grammar';
import { browserWarehouse } from './browser-storage';
import type { SessionHost } from './client';
import { SAMPLES_PATH, withSamples } from './samples';
import { createSession } from './session';
import { DEFAULT_WAREHOUSE } from './warehouse';

/** Each worker holds its own codecs and the row group that it is decoding. */
const MOST_WORKERS = 6;

const CACHE_BYTES = 256 * 2 ** 20;
const CACHE_PAUSE_MS = 500;

/** The cache must not take the room that the user's own tables need. */
async function cacheCapacity(): Promise<number> {
  return Math.min(CACHE_BYTES, (await storageQuota()).quota / 10);
}

export function hostSession(tasksUrl: string): SessionHost {
  let spawner: Spawner | undefined;
  const spawn = (): WorkerHandle => (spawner ? spawnThrough(spawner, tasksUrl) : startTaskWorker(tasksUrl));
  let start!: (siteUrl: string) => void;
  const site = new Promise<string>((resolve) => (start = resolve));
  const local = browserWarehouse(DEFAULT_WAREHOUSE);
  keepFilesIn(new DiskCache(indexedDbShelf('bergy-cache'), cacheCapacity, () => systemClock.sleep(CACHE_PAUSE_MS)));
  // Storage takes a while to open, and the first statement would otherwise wait for both in turn.
  setTimeout(prepareGrammar);
  const downloadSamples = async (): Promise<Uint8Array> => {
    const url = new URL(SAMPLES_PATH, await site);
    return local.io.read(url.origin + url.pathname);
  };
  const session = createSession({
    warehouse: withSamples(local, downloadSamples),
    codecs: new WorkerPool({ spawn, parallelism: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS) }),
    queries: new WorkerPool({ spawn, parallelism: 1, elastic: true }),
  });
  return {
    ...session,
    inspect: {
      ...session.inspect,
      async bytes(file) {
        const bytes = await session.inspect.bytes(file);
        return transfer(bytes, [bytes.buffer as ArrayBuffer]);
      },
    },
    async start(siteUrl, relay, given) {
      spawner = given;
      // Every request for a table or a catalog is made in this worker, so this one place routes them all.
      if (relay)
        globalThis.fetch = relayingFetch({ url: new URL(relay.path, siteUrl).href, origins: relay.origins }, fetch);
      start(siteUrl);
    },
    async arrow(text) {
      const bytes = await session.arrow(text);
      return transfer(bytes, [bytes.buffer as ArrayBuffer]);
    },
  };
}
