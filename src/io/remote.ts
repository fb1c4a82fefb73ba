// Everything outside the browser, as one FileIO that Iceberg's own properties configure.
import { BergyError } from '../spec/errors';
import type { Properties } from '../spec/model';
import { delegatingIO } from './delegate';
import type { FileIO } from './file-io';
import { HttpIO } from './http';
import { isHttp, schemeOf } from './location';
import { addressOf, providerOf } from './stores/address';
import { ObjectStoreIO, type ObjectStoreOptions } from './stores/object-store';
import { WebHdfsIO } from './stores/webhdfs';

export type RemoteOptions = ObjectStoreOptions;

/** The properties that give a store an endpoint or credentials. */
const GIVEN = {
  s3: /^s3\.(endpoint|access-key-id)$/,
  gcs: /^gcs\.(service\.host|oauth2\.token)$/,
  azure: /^adls\.(connection-string\.|sas-token\.|token$)/,
};

/**
 * Reaches web servers, S3, Google Cloud Storage, Azure and HDFS. With no properties it reads anonymously. It can write
 * to S3: whether a catalog may is for the catalog to say.
 */
export function remoteIO(properties: Properties = new Map(), options: RemoteOptions = {}): FileIO {
  const web = new HttpIO(options);
  const objects = new ObjectStoreIO(properties, options);
  const hdfs = new WebHdfsIO(properties, options);
  const storeOf = (location: string): FileIO => {
    if (addressOf(location, properties)) return objects;
    if (isHttp(location)) return web;
    const scheme = schemeOf(location);
    if (scheme === 'hdfs') return hdfs;
    const reason = scheme ? `a page cannot open ${scheme}: locations` : 'it is not a URL';
    throw new BergyError('UNSUPPORTED', `Bergy cannot reach ${location}: ${reason}.`, {
      location,
      hint: 'Give a location that starts with https://, http://, s3://, gs:// or abfss://. For a folder on this machine, run bergy <folder>.',
    });
  };
  return {
    ...delegatingIO((location) => [providerOf(location) ? objects : storeOf(location), location]),
    serves(location) {
      const provider = providerOf(location);
      if (!provider) return schemeOf(location) === 'hdfs' && properties.has('webhdfs.endpoint');
      return [...properties.keys()].some((key) => GIVEN[provider].test(key)) || (provider === 's3' && !!options.sign);
    },
  };
}
