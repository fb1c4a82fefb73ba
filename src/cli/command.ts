import { existsSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { HOST, serveFolder } from './server';

export interface Environment {
  /** The folder of the built site. */
  readonly site: string;
  readonly version: string;
  readonly defaultPort: number;
  readonly console: Pick<Console, 'log' | 'error'>;
}

const OPTIONS = {
  port: { type: 'string', short: 'p' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

function usage(defaultPort: number): string {
  return `Usage: bergy [options]

Serves Bergy, an Apache Iceberg engine that runs in a browser tab, on ${HOST}.

Options:
  -p, --port <number>  the port to listen on (default ${defaultPort}; 0 takes any free one)
  -h, --help           print this help
  -v, --version        print the version

A browser keeps separate tables for each port, so use the same one each time.`;
}

function readArguments(args: readonly string[]): { port?: number; help?: boolean; version?: boolean } {
  const { port, ...flags } = parseArgs({ args: [...args], options: OPTIONS }).values;
  if (port === undefined) return flags;
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new Error(`--port takes a number from 0 to 65535, not '${port}'.`);
  return { ...flags, port: Number(port) };
}

async function listen({ site, defaultPort, console }: Environment, port: number | undefined): Promise<Server> {
  if (!existsSync(path.join(site, 'index.html')))
    throw new Error(`There is no built site in ${site}. Run npm run build.`);
  const wanted = port ?? defaultPort;
  try {
    return await serveFolder(site, wanted);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw cause;
    const fault = `Port ${wanted} is ${code === 'EACCES' ? 'not open to this user' : 'in use'}.`;
    if (port !== undefined) throw new Error(`${fault} Choose another with --port.`, { cause });
    console.error(`bergy: ${fault} Taking another, where the browser keeps a separate set of tables.`);
    return serveFolder(site, 0);
  }
}

/** Runs `bergy`. Gives the running server, or else the exit status. */
export async function runCommand(args: readonly string[], environment: Environment): Promise<Server | number> {
  const { console } = environment;
  let options: ReturnType<typeof readArguments>;
  try {
    options = readArguments(args);
  } catch (error) {
    console.error(`bergy: ${(error as Error).message}\nRun bergy --help for the options.`);
    return 2;
  }
  if (options.help || options.version) {
    console.log(options.help ? usage(environment.defaultPort) : environment.version);
    return 0;
  }
  try {
    const server = await listen(environment, options.port);
    console.log(`Bergy is at http://${HOST}:${(server.address() as AddressInfo).port}/\nPress Ctrl+C to stop.`);
    return server;
  } catch (error) {
    console.error(`bergy: ${(error as Error).message}`);
    return 1;
  }
}
