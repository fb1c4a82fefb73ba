import { existsSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { FOLDER_BUCKET, openFolder } from './folder';
import { parseOrigin } from './relay';
import { HOST, serveFolder, type Extras } from './server';

export interface Environment {
  /** The folder of the built site. */
  readonly site: string;
  readonly version: string;
  readonly defaultPort: number;
  readonly console: Pick<Console, 'log' | 'error'>;
}

const OPTIONS = {
  port: { type: 'string', short: 'p' },
  relay: { type: 'string', multiple: true },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

function usage(defaultPort: number): string {
  return `Usage: bergy [options] [folder]

Serves Bergy, an Apache Iceberg engine that runs in a browser tab, on ${HOST}.
With a folder (a warehouse or one table), the page opens its tables, read-only.

Options:
  -p, --port <number>  the port to listen on (default ${defaultPort}; 0 takes any free one)
      --relay <origin> forward the page's requests to a server that sends no CORS headers (may be repeated)
  -h, --help           print this help
  -v, --version        print the version

A browser keeps separate tables for each port, so use the same one each time.`;
}

interface Options extends Extras {
  readonly port?: number;
  readonly help?: boolean;
  readonly version?: boolean;
}

async function readArguments(args: readonly string[]): Promise<Options> {
  const { values, positionals } = parseArgs({ args: [...args], options: OPTIONS, allowPositionals: true });
  const { port, relay = [], help, version } = values;
  if (help || version) return { help, version };
  if (port !== undefined && (!/^\d+$/.test(port) || Number(port) > 65535))
    throw new Error(`--port takes a number from 0 to 65535, not '${port}'.`);
  if (positionals.length > 1) throw new Error('Name one folder at most.');
  return {
    port: port === undefined ? undefined : Number(port),
    relayed: relay.map(parseOrigin),
    folder: positionals.length > 0 ? await openFolder(positionals[0]) : undefined,
  };
}

function announcement(server: Server, { folder, relayed = [] }: Extras): string {
  const lines = [`Bergy is at http://${HOST}:${(server.address() as AddressInfo).port}/`];
  if (folder) {
    const tables = `${folder.tables.length} ${folder.tables.length === 1 ? 'table' : 'tables'}`;
    lines.push(`The catalog '${FOLDER_BUCKET}' has the ${tables} in ${folder.root}, read-only.`);
  }
  if (relayed.length > 0) lines.push(`Relaying requests to ${relayed.join(', ')}.`);
  return [...lines, 'Press Ctrl+C to stop.'].join('\n');
}

async function listen({ site, defaultPort, console }: Environment, { port, ...extras }: Options): Promise<Server> {
  if (!existsSync(path.join(site, 'index.html')))
    throw new Error(`There is no built site in ${site}. Run npm run build.`);
  const wanted = port ?? defaultPort;
  try {
    return await serveFolder(site, wanted, extras);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw cause;
    const fault = `Port ${wanted} is ${code === 'EACCES' ? 'not open to this user' : 'in use'}.`;
    if (port !== undefined) throw new Error(`${fault} Choose another with --port.`, { cause });
    console.error(`bergy: ${fault} Taking another, where the browser keeps a separate set of tables.`);
    return serveFolder(site, 0, extras);
  }
}

/** Runs `bergy`. Gives the running server, or else the exit status. */
export async function runCommand(args: readonly string[], environment: Environment): Promise<Server | number> {
  const { console } = environment;
  let options: Options;
  try {
    options = await readArguments(args);
  } catch (error) {
    console.error(`bergy: ${(error as Error).message}\nRun bergy --help for the options.`);
    return 2;
  }
  if (options.help || options.version) {
    console.log(options.help ? usage(environment.defaultPort) : environment.version);
    return 0;
  }
  try {
    const server = await listen(environment, options);
    console.log(announcement(server, options));
    return server;
  } catch (error) {
    console.error(`bergy: ${(error as Error).message}`);
    return 1;
  }
}
