// A real S3 server, SeaweedFS, on loopback. It accepts only signed requests, but for reads of the public bucket.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sigV4Signer } from '../../../src/io/sigv4';

const HOST = '127.0.0.1';
export const BUCKET = 'lake';
export const PUBLIC_BUCKET = 'open';

export interface S3Server {
  readonly endpoint: string;
  /** Iceberg's properties for a client with every right. */
  readonly properties: ReadonlyMap<string, string>;
  stop(): Promise<void>;
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Starts an empty server with both buckets. Its log is .interop/s3.log. */
export async function startS3(): Promise<S3Server> {
  mkdirSync('.interop', { recursive: true });
  const home = mkdtempSync(path.resolve('.interop/s3-'));
  const [accessKey, secretKey] = ['bergy', randomBytes(20).toString('hex')];
  const identities = [
    { name: 'bergy', credentials: [{ accessKey, secretKey }], actions: ['Admin', 'Read', 'List', 'Write'] },
    { name: 'anonymous', actions: [`Read:${PUBLIC_BUCKET}`, `List:${PUBLIC_BUCKET}`] },
  ];
  writeFileSync(path.join(home, 's3.json'), JSON.stringify({ identities }));

  const listeners = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await freePorts(listeners.length);
  const flags = {
    ...Object.fromEntries(listeners.map((name, i) => [name, ports[i]])),
    dir: '.',
    ip: HOST,
    'ip.bind': HOST,
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 64,
    'volume.max': 64,
    'volume.minFreeSpace': 0,
    'filer.localSocket': 'filer.sock',
    s3: true,
    's3.config': 's3.json',
    's3.ip.bind': HOST,
    's3.localSocket': 's3.sock',
    's3.port.iceberg': 0,
  };
  const args = Object.entries(flags).map(([name, value]) => `-${name}=${value}`);
  const log = openSync('.interop/s3.log', 'w');
  // An empty environment keeps the user's own AWS keys and SeaweedFS settings away from it.
  const server = spawn(path.resolve('.interop/conda/env/bin/weed'), ['server', ...args], {
    cwd: home,
    env: { HOME: home },
    stdio: ['ignore', log, log],
  });
  closeSync(log);
  await once(server, 'spawn');
  const exited = once(server, 'exit');
  const stop = async () => {
    server.kill('SIGKILL');
    await exited;
    rmSync(home, { recursive: true, force: true });
  };

  const endpoint = `http://${HOST}:${ports[0]}`;
  const region = 'us-east-1';
  const sign = sigV4Signer({ accessKeyId: accessKey, secretAccessKey: secretKey, region, service: 's3' });
  const succeeds = async (method: string, name: string, body?: string) => {
    const { url, headers } = await sign({ method, url: `${endpoint}/${name}`, headers: {} });
    const reply = await fetch(url, { method, headers, body }).catch(() => undefined);
    return reply?.ok || reply?.status === 409;
  };
  // The server makes buckets some seconds before it can store a file.
  const isMade = async (bucket: string) =>
    (await succeeds('PUT', bucket)) &&
    (await succeeds('PUT', `${bucket}/ready`, 'yes')) &&
    succeeds('DELETE', `${bucket}/ready`);
  const deadline = Date.now() + 120_000;
  while (!(await isMade(BUCKET)) || !(await isMade(PUBLIC_BUCKET))) {
    if (server.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error('The S3 server did not start. See .interop/s3.log.');
    }
    await sleep(200);
  }
  const properties = new Map([
    ['s3.endpoint', endpoint],
    ['s3.path-style-access', 'true'],
    ['s3.access-key-id', accessKey],
    ['s3.secret-access-key', secretKey],
    ['client.region', region],
  ]);
  return { endpoint, properties, stop };
}
