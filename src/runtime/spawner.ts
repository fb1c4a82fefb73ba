// Lets the main thread start a worker's workers. In Firefox, `new Worker` inside a worker sometimes never returns.
import { proxy, transfer } from 'comlink';
import type { WorkerHandle } from './supervised';

/** `onError` gets no message if the script did not load. The result ends the worker. */
export type Spawner = (url: string, port: MessagePort, onError: (message?: string) => void) => Promise<() => void>;

export function startTaskWorker(url: string): Worker {
  return new Worker(url, { type: 'module', name: 'bergy-tasks' });
}

/** For the main thread. `endAll` is for when the worker that asked is gone. */
export function createSpawner(): { spawner: Spawner; endAll(): void } {
  const workers = new Set<Worker>();
  const spawner: Spawner = async (url, port, onError) => {
    const worker = startTaskWorker(url);
    workers.add(worker);
    worker.addEventListener('error', (event) => (event.preventDefault(), onError(event.message)));
    worker.postMessage(port, [port]);
    return proxy(() => (workers.delete(worker), worker.terminate()));
  };
  return { spawner: proxy(spawner), endAll: () => workers.forEach((worker) => worker.terminate()) };
}

/** For the worker that asks. The new worker must serve the port that it is sent. */
export function spawnThrough(spawner: Spawner, url: string): WorkerHandle {
  const { port1, port2 } = new MessageChannel();
  const onError = (message?: string): void =>
    void port1.dispatchEvent(message === undefined ? new Event('error') : new ErrorEvent('error', { message }));
  const started = spawner(url, transfer(port2, [port2]), proxy(onError));
  return Object.assign(port1, { terminate: () => (port1.close(), void started.then((end) => end())) });
}
