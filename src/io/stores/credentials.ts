// How each provider is shown a secret.
import { BergyError } from '../../spec/errors';
import type { Properties } from '../../spec/model';
import type { Signer } from '../http/transport';
import { checkSecret, sigV4Signer } from '../sigv4';
import { accountKey, type Address } from './address';
import { setting } from './settings';

export const DEFAULT_REGION = 'us-east-1';

/** Azure takes a bearer token only with a version of its API. */
const AZURE_VERSION = '2021-08-06';

function bearer(properties: Properties, key: string, others: Record<string, string> = {}): Signer | undefined {
  const token = setting(properties, key);
  if (token === undefined) return undefined;
  const authorization = `Bearer ${checkSecret(`property '${key}'`, token)}`;
  return async (request) => ({ ...request, headers: { ...request.headers, ...others, authorization } });
}

function sharedAccess(properties: Properties, key: string): Signer | undefined {
  const token = setting(properties, key);
  if (token === undefined) return undefined;
  const query = checkSecret(`property '${key}'`, token).replace(/^\?/, '');
  return async (request) => ({ ...request, url: `${request.url}${request.url.includes('?') ? '&' : '?'}${query}` });
}

function accessKeys(properties: Properties, region: string): Signer | undefined {
  const [accessKeyId, secretAccessKey, sessionToken] = ['access-key-id', 'secret-access-key', 'session-token'].map(
    (name) => setting(properties, `s3.${name}`),
  );
  if (accessKeyId && secretAccessKey) {
    return sigV4Signer({ accessKeyId, secretAccessKey, sessionToken, region, service: 's3' });
  }
  if (!accessKeyId && !secretAccessKey && !sessionToken) return undefined;
  throw new BergyError('ANALYSIS', "Signing for S3 needs both 's3.access-key-id' and 's3.secret-access-key'.", {
    hint: 'Set both, or set no credentials to read anonymously.',
  });
}

/** Undefined where access is anonymous. */
export function signerFor({ provider, region, account = '' }: Address, properties: Properties): Signer | undefined {
  if (provider === 's3') return accessKeys(properties, region ?? DEFAULT_REGION);
  if (provider === 'gcs') return bearer(properties, 'gcs.oauth2.token');
  return (
    sharedAccess(properties, accountKey(properties, 'adls.sas-token.', account)) ??
    bearer(properties, 'adls.token', { 'x-ms-version': AZURE_VERSION })
  );
}
