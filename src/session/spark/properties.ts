// A catalog's properties, as Spark and Iceberg's Java library spell them.
import { FOLDER_ENDPOINT } from '../served';
import type { Properties } from '../../spec/model';

const ICEBERG_VERSION = '1.12.0';
/** The one that Spark 4.1 comes with. */
const HADOOP_VERSION = '3.4.2';

/** `from` is the property that the user gave the value as. */
export type SparkProperties = Map<string, { value: string; from?: string }>;

const BERGYS_OWN = /^(read-only$|webhdfs\.)/;

/** A Hadoop catalog lists its folders through Hadoop's own file systems, which have names of their own for these. */
const S3A = new Map([
  ['s3.endpoint', 'endpoint'],
  ['s3.path-style-access', 'path.style.access'],
  ['s3.access-key-id', 'access.key'],
  ['s3.secret-access-key', 'secret.key'],
  ['s3.session-token', 'session.token'],
  ['client.region', 'endpoint.region'],
]);

/** Undefined for a catalog that only this page can reach. */
export function sparkProperties(given: Properties | undefined): SparkProperties | undefined {
  if (!given || given.get('s3.endpoint')?.endsWith(FOLDER_ENDPOINT)) return undefined;
  const isHadoop = given.get('type')?.toLowerCase() === 'hadoop';
  const warehouse = given.get('warehouse') ?? '';
  if (isHadoop && /^(https?|local):/i.test(warehouse)) return undefined;

  const properties: SparkProperties = new Map();
  for (const [from, value] of given) {
    const key = isHadoop && S3A.has(from) ? `hadoop.fs.s3a.${S3A.get(from)}` : from;
    if (!BERGYS_OWN.test(from)) properties.set(key, { value, from });
  }
  if (isHadoop && /^s3:/i.test(warehouse))
    properties.set('hadoop.fs.s3.impl', { value: 'org.apache.hadoop.fs.s3a.S3AFileSystem' });
  return properties;
}

/** Maven coordinates. A REST catalog seldom says where its files are, so S3, the commonest, is provided for. */
export function packagesFor(properties: SparkProperties): string[] {
  const iceberg = (name: string): string => `org.apache.iceberg:iceberg-${name}:${ICEBERG_VERSION}`;
  const clues = [...properties.keys(), properties.get('warehouse')?.value].join(' ');
  const isRest = properties.has('uri');
  const needs: [string, boolean][] = [
    [iceberg('spark-runtime-4.1_2.13'), true],
    [iceberg('aws-bundle'), isRest],
    [iceberg('gcp-bundle'), isRest && /\b(gcs\.|gs:)/.test(clues)],
    [iceberg('azure-bundle'), isRest && /\b(adls\.|abfss?:)/.test(clues)],
    [`org.apache.hadoop:hadoop-aws:${HADOOP_VERSION}`, !isRest && /\bs3[an]?:/.test(clues)],
  ];
  return needs.filter(([, needed]) => needed).map(([name]) => name);
}
