// Words for an object store's refusals. Its own message is never passed on, as it may quote a token.
import { causedBy, type Cause } from '../../spec/diagnosis';
import { BergyError, type ErrorCode } from '../../spec/errors';
import { expiredToken, FORBIDDEN, wrongRegion } from '../http/causes';
import { statusError } from '../http/errors';
import type { Reply } from '../http/transport';
import { textOf } from './xml';

const CAUSES: readonly [codes: RegExp, ErrorCode, cause: string, remedy: string | Cause][] = [
  [/^(ExpiredToken|TokenRefreshRequired)$/, 'ACCESS_DENIED', 'the token has expired', expiredToken(true)],
  [
    /^(InvalidToken|InvalidAuthenticationInfo|AuthenticationFailed|AuthenticationRequired)$/,
    'ACCESS_DENIED',
    'the token is wrong or has expired',
    expiredToken(false),
  ],
  [
    /^InvalidAccessKeyId$/,
    'ACCESS_DENIED',
    'it does not know the access key',
    "Check 's3.access-key-id' and 's3.endpoint'. A temporary key also needs 's3.session-token'.",
  ],
  [
    /^SignatureDoesNotMatch$/,
    'ACCESS_DENIED',
    'the signature does not match',
    "Check 's3.secret-access-key'. A proxy that changes the host or the path has the same effect.",
  ],
  [/^RequestTimeTooSkewed$/, 'ACCESS_DENIED', "this device's clock is too far off", 'Set the clock right.'],
  [/^(NoSuchBucket|ContainerNotFound)$/, 'NOT_FOUND', 'the bucket does not exist', 'Check its name and the endpoint.'],
  [/^InvalidObjectState$/, 'ACCESS_DENIED', 'the file is archived', 'Restore it to a storage class that can be read.'],
];

const WRONG_REGION = /^(PermanentRedirect|IllegalLocationConstraintException|InvalidRegion)$/;

/** The store's name for a fault. */
export function codeOf({ refusal = '', headers }: Reply): string | undefined {
  return /^[A-Z][A-Za-z]{2,60}$/.exec(textOf(refusal, 'Code') ?? headers.get('x-ms-error-code') ?? '')?.[0];
}

export function storeError(location: string, reply: Reply): BergyError {
  const { status, headers, refusal = '' } = reply;
  const code = codeOf(reply) ?? '';
  const error = (kind: ErrorCode, cause: string, remedy: string | Cause): BergyError => {
    const details = typeof remedy === 'string' ? { hint: remedy } : causedBy(remedy);
    const seen = `HTTP ${status} ${code}`.trim();
    return new BergyError(kind, `The store refused ${location}: ${cause} (${seen}).`, { location, ...details });
  };
  const named = textOf(refusal, 'Region') ?? headers.get('x-amz-bucket-region') ?? '';
  const region = /^[a-z][a-z\d-]{1,30}$/.exec(named)?.[0];
  if (WRONG_REGION.test(code) || (region && (status === 301 || code === 'AuthorizationHeaderMalformed'))) {
    return error(
      'NETWORK',
      `the bucket is in ${region ? `the region ${region}` : 'another region'}`,
      wrongRegion(region),
    );
  }
  if (status >= 300 && status < 400) {
    const hint = "Bergy sends credentials only to the endpoint that they are for. Check it, and the bucket's region.";
    return error('NETWORK', 'it redirects elsewhere', hint);
  }
  const known = CAUSES.find(([codes]) => codes.test(code));
  if (known) return error(known[1], known[2], known[3]);
  if (status === 401 || status === 403) return error('ACCESS_DENIED', 'access is denied', FORBIDDEN);
  if (status === 404 || code === '') return statusError(location, status);
  return error('NETWORK', 'it does not accept the request', 'Check the endpoint, the region and the location.');
}

export function strangeReply(location: string, wanted: string): BergyError {
  return new BergyError('NETWORK', `The reply for ${location} is not ${wanted}.`, {
    location,
    hint: "Check that the endpoint is the store's API, and not its console or a sign-in page.",
  });
}
