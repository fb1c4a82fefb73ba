// From an object's location to its URL. Pure: nothing here sends a request.
import { BergyError } from '../../spec/errors';
import type { Properties } from '../../spec/model';
import { isHttp, schemeOf } from '../location';
import { endpointSetting, setting } from './settings';

export type Provider = 's3' | 'gcs' | 'azure';

export interface Address {
  readonly provider: Provider;
  /** The URL of the bucket or container, with no slash at its end. */
  readonly bucketUrl: string;
  /** Whether a property named the endpoint. */
  readonly isCustom: boolean;
  /** Literal text. */
  readonly key: string;
  /** On S3, the region to sign for. */
  readonly region?: string;
  /** On Azure, the host that names the storage account. */
  readonly account?: string;
}

type Place = Omit<Address, 'isCustom'>;

const PROVIDERS = new Map<string, Provider>([
  ['s3', 's3'],
  ['s3a', 's3'],
  ['s3n', 's3'],
  ['gs', 'gcs'],
  ['gcs', 'gcs'],
  ['abfs', 'azure'],
  ['abfss', 'azure'],
  ['wasb', 'azure'],
  ['wasbs', 'azure'],
]);

const GCS = 'https://storage.googleapis.com';
const AZURE_HOST = /^([a-z0-9]+)\.(?:dfs|blob)\.(core\.(?:windows\.net|usgovcloudapi\.net|chinacloudapi\.cn))$/;
// Only true regions: other names under amazonaws.com, such as those of load balancers, belong to AWS's customers.
const AWS_REGION = '[a-z]{2}(?:-[a-z]+)+-\\d+';
const AWS_URL = new RegExp(
  `^https://(?:([a-z0-9.-]+)\\.)?s3(?:[.-](${AWS_REGION}))?\\.amazonaws\\.com(?:\\.cn)?(?=/|$)`,
);

export function providerOf(location: string): Provider | undefined {
  return PROVIDERS.get(schemeOf(location));
}

/** Leaves only `A-Za-z0-9-._~`, as a signature requires. */
function encodeStrictly(text: string): string {
  const escape = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[!'()*]/g, escape);
}

/** A browser resolves `.` and `..` however they are escaped, and would ask for another file. */
export function encodeKey(key: string, location: string): string {
  const segments = key.split('/');
  if (segments.some((segment) => segment === '.' || segment === '..')) {
    throw new BergyError('UNSUPPORTED', `A page cannot ask for ${location}, whose path has a '.' or '..' in it.`, {
      location,
    });
  }
  return segments.map(encodeStrictly).join('/');
}

export function withQuery(url: string, query: Readonly<Record<string, string | undefined>>): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeStrictly(value)}`,
  );
  return pairs.length === 0 ? url : `${url}${url.includes('?') ? '&' : '?'}${pairs.join('&')}`;
}

/** The name may become part of a host, so nothing in it may end one. */
function checkBucket(name: string, location: string): string {
  if (/^[\w$][\w.-]*$/.test(name)) return name;
  throw new BergyError('ANALYSIS', `The location ${location} does not name a valid bucket or container.`, {
    location,
    hint: 'Write s3://bucket/key, gs://bucket/key or abfss://container@account.dfs.core.windows.net/key.',
  });
}

function regionOf(properties: Properties): string | undefined {
  return setting(properties, 'client.region') ?? setting(properties, 's3.region');
}

function awsEndpoint(region: string | undefined): string {
  if (region === undefined) return 'https://s3.amazonaws.com';
  if (!new RegExp(`^${AWS_REGION}$`).test(region)) {
    throw new BergyError('ANALYSIS', `'${region}' is not a region of AWS.`, {
      hint: "Set 'client.region' to a name such as 'eu-west-1', or set 's3.endpoint' for another provider.",
    });
  }
  return `https://s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
}

function s3BucketUrl(bucket: string, properties: Properties): string {
  const endpoint = endpointSetting(properties, 's3.endpoint') ?? awsEndpoint(regionOf(properties));
  // An address or a bare host name has no subdomains, and a certificate covers no bucket with a dot in its name.
  const inPath =
    setting(properties, 's3.path-style-access')?.toLowerCase() === 'true' ||
    /^([\d.]+|[^.]+)$/.test(new URL(endpoint).hostname) ||
    !/^[a-z0-9][a-z0-9-]*$/.test(bucket);
  return inPath ? `${endpoint}/${bucket}` : endpoint.replace('://', `://${bucket}.`);
}

/** The property for an account, which Iceberg keys by its host or by its bare name. */
export function accountKey(properties: Properties, prefix: string, account: string): string {
  const [, name, cloud] = AZURE_HOST.exec(account) ?? [];
  const hosts = name ? [account, `${name}.dfs.${cloud}`, `${name}.blob.${cloud}`, name] : [account];
  return prefix + (hosts.find((host) => properties.has(prefix + host)) ?? account);
}

function azureEndpoint(account: string, properties: Properties, location: string): string {
  const key = accountKey(properties, 'adls.connection-string.', account);
  const [, name, cloud] = AZURE_HOST.exec(account) ?? [];
  const endpoint = endpointSetting(properties, key) ?? (name && `https://${name}.blob.${cloud}`);
  if (endpoint) return endpoint;
  throw new BergyError('UNSUPPORTED', `The location ${location} names no storage account of Azure.`, {
    location,
    hint: `Write abfss://container@account.dfs.core.windows.net/key, or set '${key}' to the account's Blob endpoint.`,
  });
}

/** Splits by hand, because `#` and `?` are plain characters in a key. */
function addressOfLocation(provider: Provider, location: string, properties: Properties): Place {
  const [, authority = '', key = ''] = /^[^:]+:\/\/([^/]*)\/?(.*)$/s.exec(location) ?? [];
  if (provider === 'azure') {
    const [container, account = ''] = authority.split('@');
    const bucketUrl = `${azureEndpoint(account, properties, location)}/${checkBucket(container, location)}`;
    return { provider, bucketUrl, key, account };
  }
  const bucket = checkBucket(authority, location);
  if (provider === 's3') {
    return { provider, bucketUrl: s3BucketUrl(bucket, properties), key, region: regionOf(properties) };
  }
  return { provider, bucketUrl: `${endpointSetting(properties, 'gcs.service.host') ?? GCS}/${bucket}`, key };
}

/** A provider's own URL counts only while no other endpoint is set: the credentials are then for that one. */
function addressOfUrl(given: string, properties: Properties): Place | undefined {
  // In a URL of AWS, as its console gives them, a plus sign stands for a space.
  const url = AWS_URL.test(given) ? given.replaceAll('+', '%20') : given;
  const under = (base: string | undefined, hasBucket = false): Pick<Address, 'bucketUrl' | 'key'> | undefined => {
    if (base === undefined || !url.startsWith(`${base}/`)) return undefined;
    const [, bucket, key] =
      (hasBucket ? /^()\/(.*)$/ : /^(\/\w[\w.-]*)(?:\/|$)(.*)$/).exec(url.slice(base.length)) ?? [];
    try {
      return key === undefined ? undefined : { bucketUrl: base + bucket, key: decodeURIComponent(key) };
    } catch {
      return undefined;
    }
  };
  const endpoint = endpointSetting(properties, 's3.endpoint');
  const aws = endpoint === undefined ? AWS_URL.exec(url) : null;
  const s3 = aws ? under(aws[0], aws[1] !== undefined) : under(endpoint);
  if (s3) return { provider: 's3', ...s3, region: aws?.[2] ?? regionOf(properties) };
  const gcs = under(endpointSetting(properties, 'gcs.service.host') ?? GCS);
  if (gcs) return { provider: 'gcs', ...gcs };
  const account = url.split('/')[2];
  const azure = AZURE_HOST.test(account) ? under(azureEndpoint(account, properties, url)) : undefined;
  return azure && { provider: 'azure', ...azure, account };
}

/** Undefined for what is in no object store. A URL with a query may be signed, and is left exactly as it is. */
export function addressOf(location: string, properties: Properties): Address | undefined {
  const provider = providerOf(location);
  const isPlainUrl = isHttp(location) && !/[?#]/.test(location);
  const place = isPlainUrl
    ? addressOfUrl(location, properties)
    : provider && addressOfLocation(provider, location, properties);
  if (!place) return undefined;
  const azure = accountKey(properties, 'adls.connection-string.', place.account ?? '');
  const key = { s3: 's3.endpoint', gcs: 'gcs.service.host', azure }[place.provider];
  return { ...place, isCustom: setting(properties, key) !== undefined };
}
