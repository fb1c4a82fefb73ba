// A static file server for the built site.
import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';

export const HOST = '127.0.0.1';

const MEDIA_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.text', 'text/plain; charset=utf-8'],
  ['.txt', 'text/plain; charset=utf-8'],
  ['.json', 'application/json'],
  ['.webmanifest', 'application/manifest+json'],
  ['.wasm', 'application/wasm'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.ico', 'image/x-icon'],
  ['.woff2', 'font/woff2'],
]);

function refuse(response: ServerResponse, status: number, reason: string, headers: Record<string, string> = {}): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', ...headers }).end(`${reason}\n`);
}

/** The file that a URL names, unless it is missing or, links followed, outside the root. */
async function findFile(root: string, url: string): Promise<{ file: string; size: number } | undefined> {
  try {
    const name = decodeURIComponent(url.split('?')[0]);
    const file = await realpath(path.join(root, name.endsWith('/') ? `${name}index.html` : name));
    const stats = file.startsWith(root + path.sep) ? await stat(file) : undefined;
    return stats?.isFile() ? { file, size: stats.size } : undefined;
  } catch {
    return undefined;
  }
}

/** Both ends are included. Anything but one well-formed range is ignored, as HTTP allows. */
function parseRange(header: string | undefined, size: number): { start: number; end: number } | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header ?? '') ?? [];
  if (!first) return last ? { start: Math.max(0, size - Number(last)), end: size - 1 } : undefined;
  if (last && Number(last) < Number(first)) return undefined;
  return { start: Number(first), end: Math.min(last ? Number(last) : size, size - 1) };
}

async function answer(root: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  // Another site can point its own name at loopback, and would then count as this origin.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? '')) {
    return refuse(response, 403, `Bergy answers only requests for ${HOST} or localhost.`);
  }
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return refuse(response, 405, 'The site is read-only.', { Allow: 'GET, HEAD' });
  }
  const found = await findFile(root, request.url ?? '/');
  if (!found) return refuse(response, 404, 'There is no such file.');
  const { file, size } = found;
  const range = parseRange(request.headers.range, size);
  if (range && range.start > range.end) {
    return refuse(response, 416, 'The range is outside the file.', { 'Content-Range': `bytes */${size}` });
  }
  // The build names each asset after its content.
  const immutable = path.dirname(file) === path.join(root, 'assets');
  response.writeHead(range ? 206 : 200, {
    'Accept-Ranges': 'bytes',
    'Cache-Control': immutable ? 'max-age=31536000, immutable' : 'no-cache',
    'Content-Length': range ? range.end - range.start + 1 : size,
    'Content-Type': MEDIA_TYPES.get(path.extname(file)) ?? 'application/octet-stream',
    'X-Content-Type-Options': 'nosniff',
    ...(range && { 'Content-Range': `bytes ${range.start}-${range.end}/${size}` }),
  });
  if (request.method === 'HEAD') response.end();
  else await pipeline(createReadStream(file, range), response);
}

/** Serves a folder on loopback. Port 0 takes any free one. */
export async function serveFolder(folder: string, port: number): Promise<Server> {
  const root = await realpath(folder);
  const server = createServer((request, response) => answer(root, request, response).catch(() => response.destroy()));
  return new Promise((resolve, reject) => server.once('error', reject).listen(port, HOST, () => resolve(server)));
}
