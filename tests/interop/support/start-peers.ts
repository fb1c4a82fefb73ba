import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { TestProject } from 'vitest/node';

/** Starts peers/server.py for the whole run. `INTEROP_PEERS` names the URL of one that is running already. */
export default async function startPeers(project: TestProject) {
  if (process.env.INTEROP_PEERS) return project.provide('peers', process.env.INTEROP_PEERS);
  // The tables stay after the run, so that a failure can be looked into.
  const root = path.resolve('.interop/run');
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  const python = path.resolve('.interop/python/bin/python');
  const server = spawn(python, [path.resolve('tests/interop/peers/server.py'), path.resolve('.interop/jars'), root], {
    cwd: root,
    // An installed Spark must not take the place of the pinned one.
    env: { ...process.env, SPARK_HOME: undefined, PYSPARK_PYTHON: python, SPARK_LOCAL_IP: '127.0.0.1', TZ: 'UTC' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(server.stdout).on('line', (line) => line.startsWith('http://') && resolve(line));
    exited.then(([code]) => reject(new Error(`Spark ended with code ${code} before it was ready.`)), reject);
  });
  project.provide('peers', url);
  return async () => {
    server.stdin.end();
    await exited;
  };
}
