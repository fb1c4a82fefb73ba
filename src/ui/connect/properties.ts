// The fields of the forms that connect, and the properties and SQL that they give.
import { quoteName, quoteString } from '../../spec/quote';

export interface Field {
  /** The property. `{account}` stands for the storage account of Azure. */
  key: string;
  label: string;
  placeholder?: string;
  kind?: 'secret' | 'switch';
  required?: boolean;
}

/** What was typed, by key. */
export type Values = Record<string, string>;

const ACCOUNT = '{account}';

function keyFields(prefix: string, owner: string = ''): Field[] {
  return [
    { key: `${prefix}.access-key-id`, label: `Access key ID${owner}` },
    { key: `${prefix}.secret-access-key`, label: `Secret key${owner}`, kind: 'secret' },
    { key: `${prefix}.session-token`, label: `Session token${owner}`, kind: 'secret' },
  ];
}

export const STORES = {
  S3: [
    { key: 's3.endpoint', label: 'Endpoint', placeholder: 'None for AWS' },
    { key: 'client.region', label: 'Region', placeholder: 'us-east-1' },
    { key: 's3.path-style-access', label: 'Bucket in the path', kind: 'switch' },
    ...keyFields('s3'),
  ],
  Google: [
    { key: 'gcs.oauth2.token', label: 'Access token', kind: 'secret' },
    { key: 'gcs.service.host', label: 'Endpoint', placeholder: 'None for Google' },
  ],
  Azure: [
    { key: ACCOUNT, label: 'Storage account', placeholder: 'From the location' },
    { key: `adls.sas-token.${ACCOUNT}`, label: 'SAS token', kind: 'secret' },
    { key: 'adls.token', label: 'Or a bearer token', kind: 'secret' },
    { key: `adls.connection-string.${ACCOUNT}`, label: 'Blob endpoint', placeholder: 'None for Azure' },
  ],
  HDFS: [
    { key: 'webhdfs.endpoint', label: 'WebHDFS endpoint', placeholder: 'http://namenode:9870', required: true },
    { key: 'webhdfs.user', label: 'User' },
    { key: 'webhdfs.delegation-token', label: 'Or a delegation token', kind: 'secret' },
  ],
} satisfies Record<string, Field[]>;

export type StoreName = keyof typeof STORES;
export const STORE_NAMES = Object.keys(STORES) as StoreName[];

export const SIGN_INS = {
  None: [],
  Token: [{ key: 'token', label: 'Bearer token', kind: 'secret', required: true }],
  OAuth2: [
    { key: 'credential', label: 'Client ID and secret', placeholder: 'id:secret', kind: 'secret', required: true },
    { key: 'oauth2-server-uri', label: 'Token endpoint', placeholder: "The catalog's own" },
    { key: 'scope', label: 'Scope', placeholder: 'catalog' },
  ],
  SigV4: [
    ...keyFields('rest', ' for the catalog'),
    { key: 'rest.signing-region', label: 'Signing region', placeholder: 'us-east-1', required: true },
    { key: 'rest.signing-name', label: 'Signing name', placeholder: 'execute-api' },
  ],
} satisfies Record<string, Field[]>;

export type SignIn = keyof typeof SIGN_INS;

/** The store that a location is most likely in. */
export function storeOf(location: string): StoreName {
  const text = location.trim();
  if (/^(gs|gcs):|^https:\/\/storage\.googleapis\.com\//i.test(text)) return 'Google';
  if (/^(abfs|wasb)s?:|^https:\/\/\w+\.(blob|dfs)\.core\./i.test(text)) return 'Azure';
  return /^hdfs:/i.test(text) ? 'HDFS' : 'S3';
}

/** The fields that were filled in. What was typed into fields that no longer show is left out. */
export function propertiesOf(fields: readonly Field[], values: Values, location: string = ''): [string, string][] {
  const account = values[ACCOUNT]?.trim() || (/([a-z\d]+)\.(?:dfs|blob)\.core\./.exec(location)?.[1] ?? '');
  return fields
    .filter(({ key }) => key !== ACCOUNT && values[key]?.trim())
    .map(({ key }) => [key.replace(ACCOUNT, () => account), values[key].trim()]);
}

export function catalogStatement(name: string, properties: readonly (readonly [string, string])[]): string {
  return `CREATE CATALOG ${quoteName(name)} WITH (${properties.map((pair) => pair.map(quoteString).join(' = ')).join(', ')})`;
}
