import { rmSync } from 'node:fs';
import path from 'node:path';
import type { TestProject } from 'vitest/node';
import { PYTHON, startPeer } from './peer';

/** Starts peers/server.py for the whole run. `INTEROP_PEERS` names the URL of one that is running already. */
export default async function startPeers(project: TestProject) {
  if (process.env.INTEROP_PEERS) return project.provide('peers', process.env.INTEROP_PEERS);
  // The tables stay after the run, so that a failure can be looked into.
  const root = path.resolve('.interop/run');
  rmSync(root, { recursive: true, force: true });
  const script = path.resolve('tests/interop/peers/server.py');
  const { ready, stop } = await startPeer('Spark', PYTHON, [script, path.resolve('.interop/jars'), root], root);
  project.provide('peers', ready[0]);
  return stop;
}
