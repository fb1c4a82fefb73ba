import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';

/** Starts peers/rest/RestServer.java, which keeps its database and its warehouse in `folder`. */
export async function startRestServer(folder: string) {
  mkdirSync(folder, { recursive: true });
  const source = path.resolve('tests/interop/peers/rest/RestServer.java');
  const options = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-cp', path.resolve('.interop/rest/*')];
  const server = spawn('java', [...options, source, folder], {
    env: { ...process.env, AWS_EC2_METADATA_DISABLED: 'true' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  const uri = await new Promise<string>((resolve, reject) => {
    createInterface(server.stdout).on('line', (line) => line.startsWith('http://') && resolve(line));
    exited.then(([code]) => reject(new Error(`The REST server ended with code ${code} before it was ready.`)), reject);
  });
  const stop = async () => {
    server.stdin.end();
    await exited;
  };
  return { uri, stop };
}
