// PyIceberg, native DuckDB and Spark, in peers/peer.py, and the tables that they write.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { serve } from '../../e2e/support/servers';
import { PEER_ENV, PYTHON } from '../../interop/support/peer';
import type { Outcome } from './compare';
import { peakMemory, processes } from './memory';
import { inNewTab, type Tab } from './tab';
import { WAREHOUSE } from './tables';

function startPython(warehouse: string) {
  const packages = path.resolve('.interop/bench');
  const env = {
    ...PEER_ENV,
    PYTHONPATH: packages,
    PATH: [path.join(packages, 'bin'), process.env.PATH].join(path.delimiter),
    BENCH_WAREHOUSE: warehouse,
    BENCH_JARS: path.resolve('.interop/jars/*'),
  };
  const python = spawn(PYTHON, ['tests/bench/peers/peer.py'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface(python.stdout)[Symbol.asyncIterator]();
  const exited = once(python, 'exit');
  async function call(name: string, ...args: unknown[]): Promise<{ rows: any; ms: number }> {
    python.stdin.write(`${JSON.stringify([name, args])}\n`);
    const { value, done } = await replies.next();
    if (done) throw new Error(`The peer failed in ${name}.`);
    return JSON.parse(value);
  }
  return { pid: python.pid!, call, stop: () => (python.stdin.end(), exited) };
}

/** Starts the peers, has them write the tables that no earlier run wrote, and serves those. */
export async function startPeers(tables: string[]) {
  mkdirSync(path.join(WAREHOUSE, 'peers'), { recursive: true });
  const folder = realpathSync(path.join(WAREHOUSE, 'peers'));
  const { pid, call, stop } = startPython(path.dirname(folder));
  const metadataFiles: Record<string, string> = (await call('prepare', tables)).rows;
  const server = await serve(folder, { cors: true });
  const register = (name: string, as = name) =>
    `CALL system.register_table('${as}', '${server.url}${metadataFiles[name]}')`;

  return {
    call,
    server,
    folder,
    metadataFiles,
    register,

    async measure(name: string, ...args: unknown[]): Promise<Outcome> {
      let outcome: any;
      const pids = await processes((each) => each.pid === pid || each.parent === pid);
      const memory = await peakMemory(pids, async () => (outcome = await call(name, ...args)));
      return { ...outcome, memory };
    },

    /** A started engine with empty caches, in which these tables are registered. */
    inTab: <T>(names: string[], use: (tab: Tab) => Promise<T>) =>
      inNewTab(async (tab) => {
        await tab.start();
        for (const name of names) await tab.sql(register(name));
        return use(tab);
      }),

    close: () => (server.close(), stop()),
  };
}

export type Peers = Awaited<ReturnType<typeof startPeers>>;

/** A scenario that needs the peers and these tables. */
export function withPeers<T>(tables: string[], scenario: (peers: Peers) => AsyncIterable<T>) {
  return async function* () {
    const peers = await startPeers(tables);
    try {
      yield* scenario(peers);
    } finally {
      await peers.close();
    }
  };
}
