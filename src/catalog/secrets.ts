// Which of a catalog's properties may be shown.

export { HIDDEN } from '../spec/url-secrets';

const SECRET_KEY =
  /(^|[.-])(token|credential|password|secret|access-key(-id)?|(sse|account|secret|access)\.key)$|^adls\.(sas-token|connection-string)\.|^header\.(?!x-iceberg-)/i;

const PLAIN_KEY =
  /^(type|warehouse|prefix|scope|audience|resource|read-only|rest-page-size|rest\.auth\.type|rest\.signing-name|s3\.path-style-access|webhdfs\.user|gcs\.service\.host)$|(^|[.-])(uri|endpoint|region|enabled)$/;

export function isSecretKey(key: string): boolean {
  return SECRET_KEY.test(key);
}

/** Only what is known to be harmless, because a misspelt key can hold a secret too, and so can a URL. */
export function mayShow(key: string, value: string): boolean {
  return PLAIN_KEY.test(key) && !isSecretKey(key) && !/\?|https?:.*@/is.test(value);
}
