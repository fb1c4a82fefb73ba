// Serves the built site, and to that site's own page a folder of tables and a relay.
import { readFile, realpath } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import path from 'node:path';
import { RELAY_PATH } from '../io/http/relay';
import { FOLDER_ENDPOINT, type Served } from '../session/served';
import { decodedPath, findFile, refuse, sendFile } from './files';
import { answerFolder, FOLDER_BUCKET, FOLDER_PATH, type Folder } from './folder';
import { answerRelay } from './relay';

export const HOST = '127.0.0.1';

const MEDIA_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.text', 'text/plain; charset=utf-8'],
  ['.txt', 'text/plain; charset=utf-8'],
  ['.json', 'application/json'],
  ['.wasm', 'application/wasm'],
  ['.svg', 'image/svg+xml'],
  ['.webmanifest', 'application/manifest+json'],
  ['.png', 'image/png'],
  ['.ico', 'image/x-icon'],
  ['.woff2', 'font/woff2'],
]);

export interface Extras {
  readonly folder?: Folder;
  readonly relayed?: readonly string[];
}

/** Browsers set these headers themselves, and no page can. */
function isFromOwnPage({ headers }: IncomingMessage): boolean {
  const own = `http://${headers.host}`;
  return headers['sec-fetch-site'] === 'same-origin' && (headers.origin ?? own) === own;
}

/** Tells the page what is on offer in the page itself, so that on any other host it has nothing to ask. */
async function sendPage(file: string, { folder, relayed = [] }: Extras, response: ServerResponse): Promise<void> {
  const served: Served = {
    relay: relayed.length > 0 ? { path: RELAY_PATH, origins: relayed } : undefined,
    folder: folder && { endpoint: FOLDER_ENDPOINT, bucket: FOLDER_BUCKET, firstTable: folder.tables[0] },
  };
  const tag = `<meta name="bergy-served" content="${encodeURIComponent(JSON.stringify(served))}" />`;
  const page = (await readFile(file, 'utf8')).replace('</head>', `${tag}</head>`);
  response.writeHead(200, { 'Content-Type': MEDIA_TYPES.get('.html'), 'Cache-Control': 'no-store' }).end(page);
}

async function answer(root: string, extras: Extras, request: IncomingMessage, response: ServerResponse): Promise<void> {
  // Another site can point its own name at loopback, and would then count as this origin.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? '')) {
    return refuse(response, 403, `Bergy answers only requests for ${HOST} or localhost.`);
  }
  const { url = '/' } = request;
  const { folder, relayed = [] } = extras;
  const inFolder = folder !== undefined && url.startsWith(FOLDER_PATH);
  if ((inFolder || url === RELAY_PATH) && !isFromOwnPage(request)) {
    return refuse(response, 403, "This is only for Bergy's own page.");
  }
  if (url === RELAY_PATH) return answerRelay(relayed, request, response);
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return refuse(response, 405, 'The site is read-only.', { Allow: 'GET, HEAD' });
  }
  if (inFolder) return answerFolder(folder, url.slice(FOLDER_PATH.length), request, response);
  const name = decodedPath(url) ?? '';
  const found = await findFile(root, name.endsWith('/') ? `${name}index.html` : name);
  if (!found) return refuse(response, 404, 'There is no such file.');
  const { file } = found;
  if (file === path.join(root, 'index.html') && (folder || relayed.length > 0)) return sendPage(file, extras, response);
  // The build names each asset after its content.
  const immutable = path.dirname(file) === path.join(root, 'assets');
  await sendFile(request, response, found, {
    'Cache-Control': immutable ? 'max-age=31536000, immutable' : 'no-cache',
    'Content-Type': MEDIA_TYPES.get(path.extname(file)) ?? 'application/octet-stream',
  });
}

/** Serves a site on loopback. Port 0 takes any free one. */
export async function serveFolder(site: string, port: number, extras: Extras = {}): Promise<Server> {
  const root = await realpath(site);
  const server = createServer((request, response) =>
    answer(root, extras, request, response).catch(() => response.destroy()),
  );
  return new Promise((resolve, reject) => server.once('error', reject).listen(port, HOST, () => resolve(server)));
}
