// Iceberg's storage properties, and the rule that ties each secret to its endpoint.
import { BergyError } from '../../spec/errors';
import type { Properties } from '../../spec/model';

/** The properties that name an endpoint, each with the credentials that belong to it. */
const FAMILIES: readonly { endpoint: RegExp; secrets: RegExp }[] = [
  { endpoint: /^s3\.endpoint$/, secrets: /^s3\.(access-key-id|secret-access-key|session-token)/ },
  { endpoint: /^gcs\.service\.host$/, secrets: /^gcs\.oauth2\.token/ },
  { endpoint: /^adls\.connection-string\./, secrets: /^adls\.(sas-token|token$)/ },
  { endpoint: /^webhdfs\.endpoint$/, secrets: /^webhdfs\.delegation-token$/ },
];

/**
 * Lays properties over others. The lower ones lose their credentials for a store if the upper ones move its endpoint,
 * which those were not given for, or bring credentials of their own, which must not be mixed with them.
 */
export function overlayProperties(lower: Properties, upper: Properties): Properties {
  const bare = (endpoint: string | undefined): string | undefined => endpoint?.replace(/\/+$/, '');
  const replaced = FAMILIES.filter(({ endpoint, secrets }) =>
    [...upper].some(
      ([key, value]) => secrets.test(key) || (endpoint.test(key) && bare(lower.get(key)) !== bare(value)),
    ),
  );
  const kept = [...lower].filter(([key]) => !replaced.some(({ secrets }) => secrets.test(key)));
  return new Map([...kept, ...upper]);
}

/** What tells one anonymous reader's stores from another's. Undefined if a store is told who is asking. */
export function anonymousEndpoints(properties: Properties): string | undefined {
  const given = [...properties].filter(([key]) => setting(properties, key) !== undefined);
  if (given.some(([key]) => key === 'webhdfs.user' || FAMILIES.some(({ secrets }) => secrets.test(key))))
    return undefined;
  return JSON.stringify(given.filter(([key]) => FAMILIES.some(({ endpoint }) => endpoint.test(key))).sort());
}

/** An empty value counts as none. */
export function setting(properties: Properties, key: string): string | undefined {
  return properties.get(key)?.trim() || undefined;
}

/** A URL with no slash at its end. An error does not quote the value, which may hold a secret. */
export function endpointSetting(properties: Properties, key: string): string | undefined {
  const text = setting(properties, key);
  if (text === undefined) return undefined;
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (url && !url.username && !url.password && !url.search && !url.hash) {
    return url.origin + url.pathname.replace(/\/+$/, '');
  }
  throw new BergyError('ANALYSIS', `The property '${key}' must be an http(s) URL with no password and no query.`, {
    hint: "Give it as 'https://host:port'.",
  });
}

export function numberSetting(properties: Properties, key: string, fallback: number, least: number): number {
  const value = Number(setting(properties, key) ?? fallback);
  if (Number.isFinite(value) && value >= least) return value;
  throw new BergyError('ANALYSIS', `The property '${key}' must be a number of at least ${least}.`);
}
