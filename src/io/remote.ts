// Everything outside the browser, as one FileIO that Iceberg's own properties configure.
import type { Properties } from '../spec/model';
import { delegatingIO } from './delegate';
import { DROPPED_SCHEME, droppedIO } from './dropped';
import { cached } from './file-cache';
import type { FileIO } from './file-io';
import { HttpIO } from './http';
import { isHttp, schemeOf } from './location';
import { logged } from './logged';
import { metered } from './metered';
import { nowhere, routeByScheme } from './router';
import { addressOf, providerOf } from './stores/address';
import { ObjectStoreIO, type ObjectStoreOptions } from './stores/object-store';
import { anonymousEndpoints } from './stores/settings';
import { WebHdfsIO } from './stores/webhdfs';

export type RemoteOptions = ObjectStoreOptions;

/**
 * Reaches web servers, S3, Google Cloud Storage, Azure and HDFS. With no properties it reads anonymously. It can write
 * to S3: whether a catalog may is for the catalog to say.
 */
export function remoteIO(properties: Properties = new Map(), options: RemoteOptions = {}): FileIO {
  const web = new HttpIO(options);
  const objects = new ObjectStoreIO(properties, options);
  const hdfs = new WebHdfsIO(properties, options);
  return delegatingIO((location) => {
    // A signature covers the URL exactly as it was given.
    if (options.tokens?.some((token) => token.covers(location))) return [web, location];
    if (providerOf(location) ?? addressOf(location, properties)) return [objects, location];
    if (isHttp(location)) return [web, location];
    return [schemeOf(location) === 'hdfs' ? hdfs : nowhere, location];
  });
}

/** The same and the dropped folders, as a catalog uses them: requests are logged, and immutable files are cached. */
export function openRemote(properties: Properties = new Map(), options: RemoteOptions = {}): FileIO {
  const isAnonymous = !options.credentials && !options.sign && !options.tokens?.length;
  const remote = cached(
    logged(remoteIO(properties, options)),
    isAnonymous ? anonymousEndpoints(properties) : undefined,
  );
  return routeByScheme({ [DROPPED_SCHEME]: logged(metered(droppedIO)) }, remote);
}
