// The processes that the tests start.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';

export const PYTHON = path.resolve('.interop/python/bin/python');

export const PEER_ENV = {
  ...process.env,
  // An installed Spark must not take the place of the pinned one.
  SPARK_HOME: undefined,
  PYSPARK_PYTHON: PYTHON,
  SPARK_LOCAL_IP: '127.0.0.1',
  AWS_EC2_METADATA_DISABLED: 'true',
  TZ: 'UTC',
};

/** The peers are short-lived, so compiling for speed is a loss. */
export const QUICK_JVM = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

export function sparkHome() {
  const lib = path.resolve('.interop/python/lib');
  return path.join(lib, readdirSync(lib)[0], 'site-packages/pyspark');
}

/** A peer prints its URLs on one line once it is ready, and runs until its input closes. */
export async function startPeer(name: string, command: string, args: string[], cwd: string) {
  mkdirSync(cwd, { recursive: true });
  const peer = spawn(command, args, { cwd, env: PEER_ENV, stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(peer, 'exit');
  const ready = await new Promise<string[]>((resolve, reject) => {
    createInterface(peer.stdout).on('line', (line) => /^(http|thrift):/.test(line) && resolve(line.split(' ')));
    exited.then(([code]) => reject(new Error(`${name} ended with code ${code} before it was ready.`)), reject);
  });
  const stop = async () => {
    peer.stdin.end();
    await exited;
  };
  return { ready, stop };
}

/** Runs a source file of peers/ on the libraries of its folder. Hive's come with Spark. */
export function startJavaPeer(name: string, args: string[], cwd: string, { hive = false } = {}) {
  const folders = [path.resolve('.interop', path.dirname(name)), ...(hive ? [path.join(sparkHome(), 'jars')] : [])];
  const classPath = folders.map((folder) => `${folder}/*`).join(path.delimiter);
  const source = path.resolve(`tests/interop/peers/${name}.java`);
  // WebHDFS's JAXB predates Java's modules.
  const opens = '--add-opens=java.base/java.lang=ALL-UNNAMED';
  return startPeer(name, 'java', [...QUICK_JVM, opens, '-cp', classPath, source, ...args], cwd);
}
