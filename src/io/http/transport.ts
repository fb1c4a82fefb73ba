// Sends requests: a bounded number at once, again after a passing fault, and never waiting for ever.
import pLimit, { type LimitFunction } from 'p-limit';
import { systemClock } from '../../runtime/clock';
import type { Clock } from '../../runtime/job';
import { BergyError } from '../../spec/errors';
import type { IoContext } from '../file-io';
import { readBody } from './body';
import type { ServerKind } from './cors';
import { blockedError, brokenReplyError, checkUrl, statusError, unreachableError } from './errors';

export interface TransportOptions {
  /** Requests in flight to one origin. */
  readonly concurrency?: number;
  /** How long an origin may send nothing at all before a request is given up. */
  readonly stallMs?: number;
  /** Times the waits between attempts. */
  readonly clock?: Clock;
  readonly fetch?: typeof fetch;
}

/** A request as it goes on the wire. */
export interface WireRequest {
  readonly method: string;
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Uint8Array | string;
}

/** Adds a secret, or a proof of one, to a request. */
export type Signer = (request: WireRequest) => Promise<WireRequest>;

/** Any request may be sent more than once. */
export interface HttpRequest extends Partial<Omit<WireRequest, 'url'>> {
  /** Where to send it, if the location is no URL. It holds no secret. */
  readonly url?: string;
  /** Runs before each attempt. Nothing that it adds reaches an error. */
  readonly sign?: Signer;
  /** Whether to read the body of a refusal, into `Reply.refusal`. */
  readonly wantsRefusal?: boolean;
  /** The body may be left unread after this many bytes. */
  readonly enoughBytes?: number;
  /** Whose CORS rule to offer if the reply is blocked. */
  readonly server?: ServerKind;
}

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly body: Uint8Array;
  /** The start of an error's body. It may quote the request, secrets included. */
  readonly refusal?: string;
}

type Fault = 'no-reply' | 'cut-short' | 'stalled';

interface Origin {
  readonly limit: LimitFunction;
  /** Whether it has ever sent a readable reply. Until then, a fault is more likely to be lasting. */
  answered: boolean;
  lastHeard: number;
}

const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
const ATTEMPTS = 7;
const FEW_ATTEMPTS = 4;
const FIRST_WAIT_MS = 40;
const LONGEST_WAIT_MS = 10_000;
const DIAGNOSIS_MS = 3000;
const REFUSAL_BYTES = 16_384;
/** A page cannot watch an upload's progress, so it allows for a slow line. */
const SLOWEST_UPLOAD_BYTES_PER_MS = 16;

export class Transport {
  private readonly origins = new Map<string, Origin>();

  constructor(private readonly options: TransportOptions = {}) {}

  /** The reply, whatever its status, unless that is a passing fault which did not pass. */
  async send(url: string, request: HttpRequest, context: IoContext = {}): Promise<Reply> {
    const outcome = await this.repeat(url, request, context, ATTEMPTS);
    if (typeof outcome === 'string') throw await this.diagnose(url, request, outcome, context);
    return outcome;
  }

  /** For a request that has an alternative: gives up sooner, with undefined, where no whole reply comes. */
  async trySend(url: string, request: HttpRequest, context: IoContext = {}): Promise<Reply | undefined> {
    const outcome = await this.repeat(url, request, context, FEW_ATTEMPTS);
    if (outcome === 'stalled') throw await this.diagnose(url, request, outcome, context);
    return typeof outcome === 'string' ? undefined : outcome;
  }

  private async repeat(url: string, request: HttpRequest, context: IoContext, limit: number): Promise<Reply | Fault> {
    const origin = this.originOf(request.url ?? url);
    let stalls = 0;
    for (let attempt = 1; ; attempt++) {
      const outcome = await origin.limit(() => this.attempt(url, request, context, origin));
      let waitMs = FIRST_WAIT_MS * 2 ** (attempt - 1) * (0.5 + Math.random() / 2);
      if (typeof outcome === 'string') {
        if (outcome === 'stalled' && (++stalls === 2 || !origin.answered)) return outcome;
        if (attempt >= (origin.answered ? limit : FEW_ATTEMPTS)) return outcome;
      } else {
        if (!PASSING_STATUSES.has(outcome.status)) return outcome;
        if (attempt >= ATTEMPTS) throw statusError(url, outcome.status);
        waitMs = Math.max(waitMs, Number(outcome.headers.get('Retry-After')) * 1000 || 0);
      }
      await (this.options.clock ?? systemClock).sleep(Math.min(waitMs, LONGEST_WAIT_MS), context.signal);
    }
  }

  private async attempt(url: string, request: HttpRequest, context: IoContext, origin: Origin): Promise<Reply | Fault> {
    const { signal, meter } = context;
    const { method = 'GET', headers = {}, body } = request;
    const unsigned = { method, url: request.url ?? url, headers, body };
    const wire = (await request.sign?.(unsigned)) ?? unsigned;
    signal?.throwIfAborted();
    const stall = new AbortController();
    const stop = AbortSignal.any(signal ? [signal, stall.signal] : [stall.signal]);
    const stallMs = (this.options.stallMs ?? 20_000) + (body?.length ?? 0) / SLOWEST_UPLOAD_BYTES_PER_MS;
    const endWatch = watchForStall(origin, stallMs, () => stall.abort());
    const heard = (bytes: number): void => {
      origin.answered = true;
      origin.lastHeard = performance.now();
      if (meter) meter.bytesRead += bytes;
    };
    let response: Response | undefined;
    try {
      if (meter) meter.requests++;
      response = await this.fetch(wire.url, {
        method,
        headers: wire.headers,
        body: body as BodyInit | undefined,
        // A redirect would carry the signer's headers, or the body, to wherever it points.
        redirect: wire.headers === unsigned.headers && (method === 'GET' || method === 'HEAD') ? 'follow' : 'manual',
        signal: stop,
      });
      heard(0);
      const { headers } = response;
      const status = response.type === 'opaqueredirect' ? 307 : response.status;
      if (!response.ok && request.wantsRefusal) {
        const refusal = new TextDecoder().decode(await readBody(response, () => heard(0), REFUSAL_BYTES));
        return { status, headers, body: new Uint8Array(), refusal };
      }
      if (!response.ok) response.body?.cancel().catch(() => {});
      return {
        status,
        headers,
        body: response.ok ? await readBody(response, heard, request.enoughBytes) : new Uint8Array(),
      };
    } catch (error) {
      signal?.throwIfAborted();
      if (stall.signal.aborted) return 'stalled';
      // A `fetch` that refuses in Bergy's own words has the last word.
      if (error instanceof RangeError || error instanceof BergyError) throw error;
      return response ? 'cut-short' : 'no-reply';
    } finally {
      endWatch();
    }
  }

  /** The HTTP cache would serve stale version hints, and makes ranged reads of one file wait for each other. */
  private fetch(url: string, init: RequestInit): Promise<Response> {
    return (this.options.fetch ?? fetch)(url, { ...init, cache: 'no-store' });
  }

  private async diagnose(url: string, request: HttpRequest, fault: Fault, context: IoContext): Promise<BergyError> {
    if (fault === 'cut-short') return brokenReplyError(url, 'broke off, or could not be decoded, on every attempt');
    if (fault === 'stalled') return brokenReplyError(url, 'did not arrive in time');
    // A request that asks for no readable reply succeeds if any server is there.
    const answered = await this.fetch(request.url ?? url, {
      method: 'HEAD',
      mode: 'no-cors',
      signal: AbortSignal.timeout(DIAGNOSIS_MS),
    })
      .then(() => true)
      .catch(() => false);
    context.signal?.throwIfAborted();
    return answered ? blockedError(url, request) : unreachableError(url, request.url);
  }

  private originOf(url: string): Origin {
    const key = checkUrl(url).origin;
    const origin = this.origins.get(key) ?? {
      limit: pLimit(this.options.concurrency ?? 16),
      answered: false,
      lastHeard: 0,
    };
    this.origins.set(key, origin);
    return origin;
  }
}

/** Watches the origin rather than the request, because the browser may queue a request behind slow ones. */
function watchForStall(origin: Origin, stallMs: number, onStall: () => void): () => void {
  const check = (): void => {
    const left = origin.lastHeard + stallMs - performance.now();
    if (left > 0) timer = setTimeout(check, left);
    else onStall();
  };
  let timer = setTimeout(check, stallMs);
  return () => clearTimeout(timer);
}
