// Everything outside the browser, as one FileIO that Iceberg's own properties configure.
import type { Properties } from '../spec/model';
import { delegatingIO } from './delegate';
import type { FileIO } from './file-io';
import { HttpIO } from './http';
import { isHttp, schemeOf } from './location';
import { nowhere } from './router';
import { addressOf, providerOf } from './stores/address';
import { ObjectStoreIO, type ObjectStoreOptions } from './stores/object-store';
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
    if (providerOf(location) ?? addressOf(location, properties)) return [objects, location];
    if (isHttp(location)) return [web, location];
    return [schemeOf(location) === 'hdfs' ? hdfs : nowhere, location];
  });
}
