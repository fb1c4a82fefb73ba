// Reads HDFS through the REST API that a NameNode (WebHDFS) and an HttpFS gateway share.
import { BergyError, unlessNotFound } from '../../spec/errors';
import type { Properties } from '../../spec/model';
import { childrenAmong } from '../children';
import { checkRange, rangeOutsideFile } from '../errors';
import type { Children, FileIO, IoContext, ListedFile, Tail } from '../file-io';
import { statusError } from '../http/errors';
import { Transport, type Reply, type Signer, type TransportOptions } from '../http/transport';
import { asFolder } from '../location';
import { encodeKey, withQuery } from './address';
import { strangeReply } from './errors';
import { endpointSetting, setting } from './settings';

interface FileStatus {
  readonly pathSuffix: string;
  readonly type: string;
  readonly length: number;
  readonly modificationTime?: number;
}

interface StatusReply {
  readonly FileStatus?: FileStatus;
  readonly FileStatuses?: { readonly FileStatus?: FileStatus[] };
}

/** The host in an `hdfs://` location is never contacted: only the path counts. */
export class WebHdfsIO implements FileIO {
  private readonly transport: Transport;

  constructor(
    private readonly properties: Properties,
    options: TransportOptions = {},
  ) {
    this.transport = new Transport(options);
  }

  read(location: string, context?: IoContext): Promise<Uint8Array> {
    return this.get(location, { op: 'OPEN' }, context);
  }

  async readRange(location: string, start: number, end: number, context?: IoContext): Promise<Uint8Array> {
    checkRange(location, start, end);
    if (start === end) return new Uint8Array();
    const bytes = await this.get(location, { op: 'OPEN', offset: `${start}`, length: `${end - start}` }, context);
    if (bytes.length !== end - start) throw rangeOutsideFile(location, start, end);
    return bytes;
  }

  async readTail(location: string, count: number, _lengthHint: number, context?: IoContext): Promise<Tail> {
    const { length } = await this.status(location, context);
    return { bytes: await this.readRange(location, Math.max(0, length - count), length, context), length };
  }

  async exists(location: string, context?: IoContext): Promise<boolean> {
    return (await unlessNotFound(this.status(location, context)))?.type === 'FILE';
  }

  async list(folder: string, context?: IoContext): Promise<string[]> {
    return (await this.inventory(folder, context)).map(({ location }) => location).sort();
  }

  async inventory(folder: string, context?: IoContext): Promise<ListedFile[]> {
    const below = (await this.entries(folder, context)).map(
      async ({ pathSuffix, type, length: size, modificationTime: modifiedMs }) => {
        const location = asFolder(folder) + pathSuffix;
        return type === 'DIRECTORY' ? this.inventory(location, context) : [{ location, size, modifiedMs }];
      },
    );
    return (await Promise.all(below)).flat();
  }

  async children(folder: string, context?: IoContext): Promise<Children> {
    const entries = await this.entries(folder, context);
    return childrenAmong(entries.map(({ pathSuffix, type }) => (type === 'DIRECTORY' ? `${pathSuffix}/` : pathSuffix)));
  }

  async serves(): Promise<boolean> {
    return setting(this.properties, 'webhdfs.endpoint') !== undefined;
  }

  async write(location: string): Promise<void> {
    throw readOnly(location);
  }

  async delete(location: string): Promise<void> {
    throw readOnly(location);
  }

  private async entries(folder: string, context?: IoContext): Promise<FileStatus[]> {
    const reply = await unlessNotFound(this.json(folder, 'LISTSTATUS', context));
    const entries = reply ? reply.FileStatuses?.FileStatus : [];
    if (!Array.isArray(entries)) throw strangeReply(folder, 'a listing of WebHDFS');
    // A file lists itself, under an empty name.
    return entries.filter(({ pathSuffix }) => pathSuffix);
  }

  private async status(location: string, context?: IoContext): Promise<FileStatus> {
    const { FileStatus: status } = await this.json(location, 'GETFILESTATUS', context);
    if (typeof status?.length !== 'number') throw strangeReply(location, 'a file status of WebHDFS');
    return status;
  }

  private async json(location: string, op: string, context?: IoContext): Promise<StatusReply> {
    const text = new TextDecoder().decode(await this.get(location, { op }, context));
    try {
      return (JSON.parse(text) as StatusReply | null) ?? {};
    } catch {
      return {};
    }
  }

  private async get(location: string, query: Record<string, string>, context?: IoContext): Promise<Uint8Array> {
    const endpoint = endpointSetting(this.properties, 'webhdfs.endpoint')?.replace(/\/webhdfs\/v1$/, '');
    if (endpoint === undefined) {
      throw new BergyError('UNSUPPORTED', `Bergy cannot reach ${location}: a page cannot speak to HDFS itself.`, {
        location,
        hint: "Create a catalog with 'webhdfs.endpoint' set to the URL of a NameNode or an HttpFS gateway.",
      });
    }
    const path = encodeKey(location.replace(/^[^:]+:(\/\/[^/]*)?\/?/, ''), location);
    const delegation = setting(this.properties, 'webhdfs.delegation-token');
    const user = delegation ? undefined : setting(this.properties, 'webhdfs.user');
    const url = withQuery(`${endpoint}/webhdfs/v1/${path}`, { ...query, 'user.name': user });
    // The token is in the query, which does not follow the redirect to a DataNode unless the NameNode passes it on.
    const sign: Signer = async (request) => ({ ...request, url: withQuery(request.url, { delegation }) });
    const reply = await this.transport.send(location, { url, sign, server: 'webhdfs', wantsRefusal: true }, context);
    if (reply.status !== 200) throw refused(location, reply);
    return reply.body;
  }
}

/** Names only the exception, as its message may quote the token. */
function refused(location: string, { status, refusal = '' }: Reply): BergyError {
  if (status === 404 && !refusal.includes('RemoteException')) return strangeReply(location, 'one of WebHDFS');
  if (status !== 401 && status !== 403) return statusError(location, status);
  const exception = /"exception"\s*:\s*"([A-Za-z]{1,60})"/.exec(refusal)?.[1];
  const message = `HDFS refused ${location} (HTTP ${status}${exception ? ` ${exception}` : ''}).`;
  if (exception === 'StandbyException') {
    return new BergyError('NETWORK', message, { location, hint: "Set 'webhdfs.endpoint' to the active NameNode." });
  }
  return new BergyError('ACCESS_DENIED', message, {
    location,
    hint: "Set 'webhdfs.user' to a user who may read it, or 'webhdfs.delegation-token' to a token that has not expired.",
  });
}

function readOnly(location: string): BergyError {
  return new BergyError('READ_ONLY', `Bergy cannot change ${location}: it only reads from HDFS.`, {
    location,
    hint: 'Write to a table that is stored in this browser, or on S3.',
  });
}
