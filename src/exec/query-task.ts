// Runs the part of a plan that lies above its scans in a worker, which a cancel can end.
import type { Batch } from '../formats/columns/batch';
import type { Job } from '../runtime/job';
import type { Task } from '../runtime/task';
import { execute } from './operators/execute';
import type { KeyFilter } from './operators/key-filter';
import type { Scan, Stream } from './operators/stream';
import type { Plan } from './plan/plan';
import { seedPlan } from './plan/seeds';
import { nodesOf } from './plan/walk';

interface QueryHost {
  open(source: number, keyFilters: readonly KeyFilter[]): Promise<number>;
  /** Null at the end. */
  next(stream: number): Promise<Batch | null>;
  close(stream: number): Promise<void>;
  /** Resolves once the batch has been used, with whether more are wanted. */
  emit(batch: Batch): Promise<boolean>;
}

export const queryTask: Task<Plan, void, QueryHost> = {
  name: 'query',
  async run(plan, host) {
    async function* scan(source: number, keyFilters: readonly KeyFilter[]): Stream {
      const stream = await host.open(source, keyFilters);
      try {
        for (let batch; (batch = await host.next(stream));) yield batch;
      } finally {
        await host.close(stream);
      }
    }
    for await (const batch of execute(plan, { scan })) if (!(await host.emit(batch))) return;
  },
};

/** Whether a plan only passes on, cuts or merges what its scans' workers made. It then needs no worker of its own. */
function isLight(plan: Plan): boolean {
  return nodesOf(plan).every((node) => {
    if (node.kind === 'aggregate') return node.phase === 'final' && node.keys.length === 0;
    if (node.kind === 'project')
      return node.items.every(({ expr }) => expr.args.every((arg) => arg.args.length === 0) && expr.kind !== 'call');
    return node.kind === 'scan' || node.kind === 'batch' || node.kind === 'limit' || node.kind === 'union';
  });
}

async function* inWorker(plan: Plan, scan: Scan, job: Job): Stream {
  const streams: AsyncIterator<Batch>[] = [];
  let offer: (offered: { batch: Batch; reply(more: boolean): void }) => void;
  const nextOffer = (): Promise<Parameters<typeof offer>[0]> => new Promise((resolve) => (offer = resolve));
  const host: QueryHost = {
    open: async (source, keyFilters) => streams.push(scan(source, keyFilters)[Symbol.asyncIterator]()) - 1,
    next: async (stream) => ((await streams[stream].next()).value as Batch | undefined) ?? null,
    close: async (stream) => void (await streams[stream].return?.()),
    emit: (batch) => new Promise((reply) => offer({ batch, reply })),
  };
  let offered = nextOffer();
  const ended = job.queries.run(queryTask, plan, { signal: job.signal, host });
  try {
    for (let current; (current = await Promise.race([offered, ended]));) {
      offered = nextOffer();
      let more = false;
      try {
        yield current.batch;
        more = true;
      } finally {
        current.reply(more);
      }
    }
  } finally {
    await ended.catch(() => undefined);
    // A worker that was ended closes nothing itself.
    for (const stream of streams) stream.return?.().catch(() => undefined);
  }
}

export function runPlan(plan: Plan, scan: Scan, job: Job): Stream {
  const seeded = seedPlan(plan, job.ids);
  return isLight(seeded) ? execute(seeded, { scan }) : inWorker(seeded, scan, job);
}
