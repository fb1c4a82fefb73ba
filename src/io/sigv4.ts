// AWS Signature Version 4, for S3 and for catalogs behind AWS.
import { AwsV4Signer } from 'aws4fetch';
import { BergyError } from '../spec/errors';
import type { Signer } from './http/transport';

export interface SigV4Options {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string;
  readonly region: string;
  /** The signing name: `s3`, `glue`, `s3tables`, `execute-api`. */
  readonly service: string;
  /** The time of signing. The system's by default. */
  readonly now?: () => number;
}

/** The error that `Headers` throws for a bad value quotes it, so a secret is checked before it gets there. */
export function checkSecret(name: string, value: string): string {
  if (/^[!-~]+$/.test(value)) return value;
  throw new BergyError('ANALYSIS', `The ${name} is empty, or has a space or a character that HTTP cannot carry.`, {
    hint: 'Paste it again, on one line.',
  });
}

/** Signs requests in their headers. The body is signed too, for every service but S3. */
export function sigV4Signer({ now = Date.now, ...options }: SigV4Options): Signer {
  checkSecret('access key id', options.accessKeyId);
  if (options.sessionToken !== undefined) checkSecret('session token', options.sessionToken);
  return async (request) => {
    if (!globalThis.crypto?.subtle) {
      throw new BergyError('UNSUPPORTED', 'A page that is served over plain HTTP cannot sign requests.', {
        hint: 'Open Bergy over HTTPS, or on 127.0.0.1.',
      });
    }
    const datetime = new Date(now()).toISOString().replace(/[:-]|\.\d+/g, '');
    const body = request.body as BodyInit | undefined;
    const { headers } = await new AwsV4Signer({ ...options, ...request, body, datetime }).sign();
    const signed: Record<string, string> = {};
    headers.forEach((value, name) => (signed[name] = value));
    return { ...request, headers: signed };
  };
}
