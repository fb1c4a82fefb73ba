import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';

export interface Quirks {
  ignoresRange?: boolean;
  refusesHead?: boolean;
  hidesContentRange?: boolean;
  /** Answers 416 where a range ends past the file, instead of cutting it short. */
  strictRanges?: boolean;
  /** `stored`: ranges count compressed bytes. `dynamic`: only whole replies are compressed. */
  gzip?: 'stored' | 'dynamic';
  /** May answer a request itself, by returning true. */
  intercept?: (request: IncomingMessage, response: ServerResponse) => boolean | void;
}

/** Serves files, keyed by decoded path, on loopback until the test ends. */
export async function serveFiles(files: Map<string, Uint8Array>, quirks: Quirks = {}) {
  const requests: { method: string; url: string; range?: string }[] = [];
  const server = createServer((request, response) => {
    requests.push({ method: request.method!, url: request.url!, range: request.headers.range });
    if (quirks.intercept?.(request, response)) return;
    if (request.method === 'HEAD' && quirks.refusesHead) return void response.writeHead(405).end();
    let file = files.get(decodeURIComponent(request.url!.split('?')[0]));
    if (!file) return void response.writeHead(404).end();
    const range = quirks.ignoresRange ? null : /^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? '');
    if (quirks.gzip === 'stored' || (quirks.gzip === 'dynamic' && !range)) {
      file = gzipSync(file);
      response.setHeader('Content-Encoding', 'gzip');
    }
    if (!range) return void response.writeHead(200, { 'Content-Length': file.length }).end(file);
    const [start, last] = [Number(range[1]), Math.min(Number(range[2]), file.length - 1)];
    const refused = start > last || (quirks.strictRanges && Number(range[2]) > last);
    const shown = `bytes ${refused ? '*' : `${start}-${last}`}/${file.length}`;
    if (!quirks.hidesContentRange) response.setHeader('Content-Range', shown);
    if (refused) return void response.writeHead(416).end();
    response.writeHead(206, { 'Content-Length': last - start + 1 }).end(file.subarray(start, last + 1));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(async () => void (await close()));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}
