import { randomIds } from '../../runtime/ids';
import { MIB } from '../../spec/amounts';
import { BergyError, hasCode, type ErrorDetails } from '../../spec/errors';
import type { Properties } from '../../spec/model';
import type { Children, IoContext, ListedFile } from '../file-io';
import { HttpIO, type HttpOptions } from '../http';
import { BlockedError } from '../http/errors';
import type { HttpRequest, Reply, Signer, WireRequest } from '../http/transport';
import { addressOf, encodeKey, withQuery, type Address } from './address';
import { DEFAULT_REGION, signerFor } from './credentials';
import { storeError } from './errors';
import { listChildren, listFiles, type FetchPage } from './listing';
import { uploadInParts } from './multipart';
import { numberSetting, overlayProperties } from './settings';

export interface ObjectStoreOptions extends HttpOptions {
  /**
   * Properties for one location, laid over the others. It is asked before every request, so it can pick the longest
   * prefix and renew what is about to expire.
   */
  readonly credentials?: (location: string) => Promise<Properties | undefined>;
  /** Signs each attempt of a request to S3, in place of any keys. */
  readonly sign?: (request: WireRequest, about: { location: string; region: string }) => Promise<WireRequest>;
}

interface Target extends Address {
  readonly location: string;
  readonly sign?: Signer;
}

const CONFLICT_ATTEMPTS = 5;

/** S3, Google Cloud Storage and Azure Blob Storage, by their own schemes or by their URLs. Only S3 is written to. */
export class ObjectStoreIO extends HttpIO {
  /** The buckets that were seen to honour `If-None-Match`. */
  private readonly atomicBuckets = new Set<string>();

  constructor(
    private readonly properties: Properties,
    private readonly options: ObjectStoreOptions = {},
  ) {
    super(options);
  }

  override async list(folder: string, context?: IoContext): Promise<string[]> {
    return (await this.inventory(folder, context)).map(({ location }) => location);
  }

  inventory(folder: string, context?: IoContext): Promise<ListedFile[]> {
    return this.listWith(listFiles, folder, context);
  }

  children(folder: string, context?: IoContext): Promise<Children> {
    return this.listWith(listChildren, folder, context);
  }

  private async listWith<T>(
    list: (folder: string, address: Address, fetchPage: FetchPage) => Promise<T>,
    folder: string,
    context?: IoContext,
  ): Promise<T> {
    const fetchPage: FetchPage = async (query) => {
      const target = await this.target(folder);
      const reply = await this.call(target, { url: withQuery(target.bucketUrl, query) }, context);
      // Azure hides a container whose files are public and whose listing is not.
      if (reply.status === 404 && target.provider === 'azure' && !target.sign) throw cannotList(folder);
      if (reply.status !== 200) throw storeError(folder, reply);
      return new TextDecoder().decode(reply.body);
    };
    try {
      return await list(folder, await this.target(folder), fetchPage);
    } catch (error) {
      throw error instanceof BlockedError ? cannotList(folder, error) : error;
    }
  }

  override async write(location: string, bytes: Uint8Array, context?: IoContext): Promise<void> {
    const partSize = Math.floor(numberSetting(this.properties, 's3.multipart.part-size-bytes', 32 * MIB, 5 * MIB));
    if (bytes.length < partSize * numberSetting(this.properties, 's3.multipart.threshold', 1.5, 1)) {
      const reply = await this.change(location, {}, { method: 'PUT', body: bytes }, context);
      if (reply.status !== 200) throw storeError(location, reply);
      return;
    }
    const isComplete = async (): Promise<boolean> =>
      (await this.readTail(location, 1, bytes.length, context)).length === bytes.length;
    await uploadInParts({ location, send: this.change.bind(this, location), isComplete }, bytes, partSize, context);
  }

  /** A file that holds exactly these bytes counts as created: an attempt whose reply was lost wrote it. */
  async create(location: string, bytes: Uint8Array): Promise<boolean> {
    await this.checkAtomic(location);
    if (await this.putIfAbsent(location, bytes)) return true;
    const found = await this.read(location);
    return found.length === bytes.length && found.every((byte, i) => byte === bytes[i]);
  }

  override async delete(location: string): Promise<void> {
    const reply = await this.change(location, {}, { method: 'DELETE' });
    if (![200, 204, 404].includes(reply.status)) throw storeError(location, reply);
  }

  async serves(location: string): Promise<boolean> {
    return isGiven(await this.target(location));
  }

  protected override async address(location: string, request: HttpRequest): Promise<HttpRequest> {
    const target = await this.target(location);
    return { ...request, url: urlOf(target), sign: target.sign, server: target.provider, wantsRefusal: true };
  }

  protected override refused(location: string, reply: Reply): BergyError {
    return storeError(location, reply);
  }

  private async putIfAbsent(location: string, body: Uint8Array): Promise<boolean> {
    for (let attempt = 1; ; attempt++) {
      const reply = await this.change(location, {}, { method: 'PUT', headers: { 'If-None-Match': '*' }, body });
      if (reply.status === 200 || reply.status === 412) return reply.status === 200;
      if (reply.status === 501) throw notAtomic(location);
      // 409 says that another write to the key is under way, and that write may yet fail.
      if (reply.status !== 409 || attempt === CONFLICT_ATTEMPTS) throw storeError(location, reply);
    }
  }

  /** Some stores ignore the condition and overwrite, which would lose commits. A scratch file shows whether this does. */
  private async checkAtomic(location: string): Promise<void> {
    const { bucketUrl } = await this.target(location);
    if (this.atomicBuckets.has(bucketUrl)) return;
    const scratch = `${location.slice(0, location.lastIndexOf('/'))}/.${randomIds.uuid()}.tmp`;
    await this.write(scratch, Uint8Array.of(0));
    try {
      if (await this.putIfAbsent(scratch, Uint8Array.of(0))) throw notAtomic(location);
      this.atomicBuckets.add(bucketUrl);
    } finally {
      await this.delete(scratch).catch((error: unknown) => hasCode(error, 'ACCESS_DENIED') || Promise.reject(error));
    }
  }

  private async change(
    location: string,
    query: Record<string, string>,
    request: HttpRequest,
    context?: IoContext,
  ): Promise<Reply> {
    const target = await this.target(location);
    if (target.provider !== 's3' || !isGiven(target)) {
      throw new BergyError('READ_ONLY', `Bergy cannot change ${location}: it only reads from this store.`, {
        location,
        hint: 'Write to a table that is stored in this browser, or through a catalog that has credentials for S3.',
      });
    }
    // Without a key, the request would be about the bucket itself.
    if (target.key === '') throw new BergyError('ANALYSIS', `${location} is a bucket, not a file.`, { location });
    return this.call(target, { ...request, url: withQuery(urlOf(target), query) }, context);
  }

  private call({ location, sign, provider }: Target, request: HttpRequest, context?: IoContext): Promise<Reply> {
    return this.transport.send(location, { ...request, sign, server: provider, wantsRefusal: true }, context);
  }

  private async target(location: string): Promise<Target> {
    const { credentials, sign } = this.options;
    const vended = await credentials?.(location);
    const properties = vended ? overlayProperties(this.properties, vended) : this.properties;
    const address = addressOf(location, properties);
    if (!address) throw new BergyError('UNSUPPORTED', `${location} is not in this catalog's store.`, { location });
    if (!sign || address.provider !== 's3') return { ...address, location, sign: signerFor(address, properties) };
    const about = { location, region: address.region ?? DEFAULT_REGION };
    return { ...address, location, sign: (request) => sign({ ...request, headers: { ...request.headers } }, about) };
  }
}

function isGiven({ isCustom, sign }: Target): boolean {
  return isCustom || sign !== undefined;
}

function urlOf({ bucketUrl, key, location }: Target): string {
  return `${bucketUrl}/${encodeKey(key, location)}`;
}

function cannotList(folder: string, { hint, diagnosis }: ErrorDetails = {}): BergyError {
  return new BergyError('UNSUPPORTED', `The store does not let this page list ${folder}.`, {
    location: folder,
    hint,
    diagnosis,
  });
}

function notAtomic(location: string): BergyError {
  return new BergyError('UNSUPPORTED', `The store of ${location} cannot create a file only if it is absent.`, {
    location,
    hint: "It does not honour If-None-Match, so two writers could lose each other's commits. Use a REST catalog.",
  });
}
