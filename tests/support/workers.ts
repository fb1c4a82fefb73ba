import { expose } from 'comlink';
import { onTestFinished } from 'vitest';

/** Stands in for workers: each is a message channel with `makeApi()` at its far end, on this thread. */
export function channelWorkers(makeApi: () => unknown) {
  const started: { ended: boolean; crash(message?: string): void }[] = [];
  const spawn = () => {
    const { port1, port2 } = new MessageChannel();
    expose(makeApi(), port2);
    const worker = Object.assign(port1, {
      ended: false,
      terminate() {
        worker.ended = true;
        port1.close();
      },
      crash: (message?: string) => void port1.dispatchEvent(Object.assign(new Event('error'), { message })),
    });
    started.push(worker);
    return worker;
  };
  onTestFinished(() => started.forEach((worker: any) => worker.terminate()));
  return { spawn, started };
}
