// Answers requests with files from disk.
import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';

export interface FoundFile {
  readonly file: string;
  readonly size: number;
}

export function refuse(
  response: ServerResponse,
  status: number,
  reason: string,
  headers: Record<string, string> = {},
): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', ...headers }).end(`${reason}\n`);
}

/** Undefined where an escape is malformed. */
export function decodedPath(url: string): string | undefined {
  try {
    return decodeURIComponent(url.split('?')[0]);
  } catch {
    return undefined;
  }
}

/** The file with this name, unless it is missing or, links followed, outside the root. */
export async function findFile(root: string, name: string): Promise<FoundFile | undefined> {
  try {
    const file = await realpath(path.join(root, name));
    const stats = file.startsWith(path.join(root, path.sep)) ? await stat(file) : undefined;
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

export async function sendFile(
  request: IncomingMessage,
  response: ServerResponse,
  { file, size }: FoundFile,
  headers: Record<string, string>,
): Promise<void> {
  const range = parseRange(request.headers.range, size);
  if (range && range.start > range.end) {
    return refuse(response, 416, 'The range is outside the file.', { 'Content-Range': `bytes */${size}` });
  }
  response.writeHead(range ? 206 : 200, {
    'Accept-Ranges': 'bytes',
    'Content-Length': range ? range.end - range.start + 1 : size,
    'X-Content-Type-Options': 'nosniff',
    ...headers,
    ...(range && { 'Content-Range': `bytes ${range.start}-${range.end}/${size}` }),
  });
  if (request.method === 'HEAD') response.end();
  else await pipeline(createReadStream(file, { ...range, highWaterMark: 2 ** 20 }), response);
}
