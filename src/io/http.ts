import { systemClock } from '../runtime/clock';
import { BergyError } from '../spec/errors';
import { memoize } from '../spec/memo';
import { ByteCache } from './bounded-cache';
import { checkRange } from './errors';
import type { FileIO, IoContext, Tail } from './file-io';
import { statusError } from './http/errors';
import { Transport, type HttpRequest, type Reply, type TransportOptions } from './http/transport';
import type { UrlToken } from './http/url-token';
import { isWebPage, WEB_PAGE_BYTES } from './web-page';

export interface HttpOptions extends TransportOptions {
  /** Room for the whole files of servers whose ranges are of no use. */
  readonly cacheBytes?: number;
  /** Each goes with the requests that it covers. */
  readonly tokens?: readonly UrlToken[];
}

/** The answer to a ranged request. The bytes stop early where the file does. */
interface Part {
  readonly bytes: Uint8Array;
  /** The file's length, where the reply shows it. */
  readonly length?: number;
}

/**
 * Reads URLs exactly as they are given. Every request is one that needs no CORS preflight, so a range has both
 * of its ends. Whenever a range is in doubt, the whole file decides.
 */
export class HttpIO implements FileIO {
  protected readonly transport: Transport;
  private readonly wholeFiles: ByteCache;
  private readonly downloads = new Map<string, { signal?: AbortSignal; file: Promise<Uint8Array> }>();

  constructor(private readonly http: HttpOptions = {}) {
    this.transport = new Transport(http);
    this.wholeFiles = new ByteCache(http.cacheBytes ?? 256 * 2 ** 20);
  }

  async read(url: string, context?: IoContext): Promise<Uint8Array> {
    const reply = await this.send(url, {}, context);
    if (reply.status !== 200) throw this.refused(url, reply);
    return reply.body;
  }

  async readRange(url: string, start: number, end: number, context?: IoContext): Promise<Uint8Array> {
    checkRange(url, start, end);
    if (start === end) return new Uint8Array();
    const part = await this.readPart(url, start, end, context);
    if (part?.bytes.length === end - start) return part.bytes;
    const file = await this.readWhole(url, context);
    checkRange(url, start, end, file.length);
    return file.slice(start, end);
  }

  async readTail(url: string, count: number, lengthHint: number, context?: IoContext): Promise<Tail> {
    let found = await this.probeTail(url, count, Number.isSafeInteger(lengthHint) ? lengthHint : 0, context);
    if (found === 'unknown') {
      // HEAD may give the length of a compressed body, so that too is only a hint.
      const length = await this.headLength(url, context);
      if (length !== undefined) found = await this.probeTail(url, count, length, context);
    }
    if (typeof found === 'object') return found;
    if (typeof found === 'number' && found > 0) {
      const start = Math.max(0, found - count);
      const part = await this.readPart(url, start, found, context);
      if (part?.bytes.length === found - start && (part.length ?? found) === found) {
        return { bytes: part.bytes, length: found };
      }
    }
    const file = await this.readWhole(url, context);
    return { bytes: file.slice(Math.max(0, file.length - count)), length: file.length };
  }

  /** Asks with GET, which no server refuses. */
  async exists(url: string, context?: IoContext): Promise<boolean> {
    const reply = await this.send(url, { enoughBytes: WEB_PAGE_BYTES }, context);
    const { status, body } = reply;
    if (status === 404 || status === 410) return false;
    if (status !== 200) throw this.refused(url, reply);
    return !isWebPage(body);
  }

  async write(url: string, _bytes?: Uint8Array, _context?: IoContext): Promise<void> {
    throw readOnly(url);
  }

  async delete(url: string): Promise<void> {
    throw readOnly(url);
  }

  async list(url: string, _context?: IoContext): Promise<string[]> {
    throw new BergyError('UNSUPPORTED', `A web server cannot list the files in ${url}.`, { location: url });
  }

  /** The request for a location. A store whose locations are not URLs says here where it goes. */
  protected async address(location: string, request: HttpRequest): Promise<HttpRequest> {
    const token = this.tokenFor(location);
    return token ? { ...request, sign: token.sign } : request;
  }

  protected refused(location: string, reply: Reply): BergyError {
    const { clock = systemClock } = this.http;
    return statusError(location, reply.status, this.tokenFor(location)?.refusalCauses(clock.now()));
  }

  private tokenFor(location: string): UrlToken | undefined {
    return this.http.tokens?.find((token) => token.covers(location));
  }

  private async send(location: string, request: HttpRequest, context?: IoContext): Promise<Reply> {
    return this.transport.send(location, await this.address(location, request), context);
  }

  private async trySend(location: string, request: HttpRequest, context?: IoContext): Promise<Reply | undefined> {
    return this.transport.trySend(location, await this.address(location, request), context);
  }

  /**
   * Asks for one byte more than the hint allows, so that a short reply shows where the file ends even when
   * `Content-Range` is hidden. Gives the tail, or else the file's length, or else why there is neither.
   */
  private async probeTail(
    url: string,
    count: number,
    hint: number,
    context?: IoContext,
  ): Promise<Tail | number | 'unknown' | 'no-ranges'> {
    const [start, end] = [Math.max(0, hint - count), Math.max(hint, count) + 1];
    const part = await this.readPart(url, start, end, context);
    if (!part) return 'no-ranges';
    const { bytes } = part;
    const reached = start + bytes.length;
    const length = part.length ?? (bytes.length > 0 && reached < end ? reached : undefined);
    if (length === undefined) return 'unknown';
    return reached === length && bytes.length >= Math.min(count, length) ? { bytes, length } : length;
  }

  /** Undefined where the bytes must come from the whole file. */
  private async readPart(url: string, start: number, end: number, context?: IoContext): Promise<Part | undefined> {
    const key = wholeFileKey(url, context);
    if (this.wholeFiles.get(key) || this.downloads.has(key)) return undefined;
    const reply = await this.trySend(url, { headers: { Range: `bytes=${start}-${end - 1}` } }, context);
    if (!reply || reply.status === 400 || reply.status === 501) return undefined;
    const [, first, total] = /^bytes (?:(\d+)-\d+|\*)\/(\d+)?/.exec(reply.headers.get('Content-Range') ?? '') ?? [];
    const length = total === undefined ? undefined : Number(total);
    if (reply.status === 416) return { bytes: reply.body, length };
    if (reply.status === 200 && first === undefined) {
      this.wholeFiles.set(key, reply.body);
      return undefined;
    }
    if (reply.status !== 200 && reply.status !== 206) throw this.refused(url, reply);
    const asAsked = Number(first ?? start) === start && reply.body.length <= end - start && !isEncoded(reply);
    return asAsked ? { bytes: reply.body, length } : undefined;
  }

  private async headLength(url: string, context?: IoContext): Promise<number | undefined> {
    const reply = await this.trySend(url, { method: 'HEAD' }, context);
    return reply?.status === 200 ? Number(reply.headers.get('Content-Length')) || undefined : undefined;
  }

  /** The cache's own bytes, which must be copied. Readers in one statement share a download. */
  private async readWhole(url: string, context?: IoContext): Promise<Uint8Array> {
    const key = wholeFileKey(url, context);
    const running = this.downloads.get(key);
    const ready = this.wholeFiles.get(key) ?? (running?.signal === context?.signal ? running?.file : undefined);
    if (ready) return ready;
    const file = this.read(url, context);
    this.downloads.set(key, { signal: context?.signal, file });
    try {
      this.wholeFiles.set(key, await file);
      return await file;
    } finally {
      this.downloads.delete(key);
    }
  }
}

let statementsSeen = 0;
const statementOf = memoize<AbortSignal, number>(() => ++statementsSeen);

/**
 * A table that is made again at the same URL may give other files the same names. A file that no table vouches for,
 * such as a CSV, may change at any time, so it is kept for one statement.
 */
function wholeFileKey(url: string, { identity, signal }: IoContext = {}): string {
  return `${identity ?? (signal && statementOf(signal))} ${url}`;
}

/** A range of a compressed body is of no use. CORS hides `Content-Encoding`, but the length gives it away. */
function isEncoded({ headers, body }: Reply): boolean {
  const encoding = headers.get('Content-Encoding') ?? 'identity';
  return (
    encoding !== 'identity' || body.length === 0 || Number(headers.get('Content-Length') ?? body.length) !== body.length
  );
}

function readOnly(url: string): BergyError {
  return new BergyError('READ_ONLY', `Bergy cannot change ${url}: it only reads from web servers.`, {
    location: url,
    hint: 'Write to a table that is stored in this browser.',
  });
}
