import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { HOST, serveFolder } from '../../../src/cli/server';

export const DIST = process.env.BERGY_DIST ?? 'dist';

export interface TestServer {
  /** Ends in a slash. */
  url: string;
  /** The URL of every request so far. */
  requests: string[];
  /** May take a request over, by returning true. Its `url` is relative to the served folder. */
  intercept?: (request: IncomingMessage, response: ServerResponse) => boolean;
  close(): void;
}

interface ServeOptions {
  base?: string;
  cors?: boolean;
  /** Awaited before each answer, a preflight's too. */
  before?: (request: IncomingMessage, response: ServerResponse) => Promise<void>;
}

/** The `bergy` command's server, under a sub-path and with a log. */
export async function serve(
  folder: string,
  { base = '/', cors = false, before }: ServeOptions = {},
): Promise<TestServer> {
  const server = await serveFolder(folder, 0);
  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`;
  const served: TestServer = { url: origin + base, requests: [], close: () => server.close().closeAllConnections() };
  const [answer] = server.listeners('request') as RequestListener[];
  server.removeAllListeners('request').on('request', async (request, response) => {
    served.requests.push(origin + request.url);
    if (before) await before(request, response);
    if (cors) {
      for (const name of ['Allow-Origin', 'Allow-Headers', 'Expose-Headers']) {
        response.setHeader(`Access-Control-${name}`, '*');
      }
    }
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    if (!served.intercept?.(request, response)) answer(request, response);
  });
  return served;
}
