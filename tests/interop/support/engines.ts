// Bergy, Spark and PyIceberg behind like interfaces. Values have the JSON form of Bergy's results.
import { randomUUID } from 'node:crypto';
import { inject } from 'vitest';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { nodeFileIO } from '../../../src/io/node-fs';
import { createSession } from '../../../src/session/session';
import { cloningRunner } from '../../support/job';
import { metadataFileOf } from './metadata';

export type Rows = any[][];

export interface Engine {
  readonly name: string;
  /** The folder of the namespace that unqualified names resolve in. */
  readonly folder: string;
  sql(text: string): Promise<Rows>;
}

async function call(handler: string, args: object = {}) {
  const response = await fetch(`${inject('peers')}/${handler}`, { method: 'POST', body: JSON.stringify(args) });
  const { result, error } = await response.json();
  if (error) throw new Error(error);
  return result;
}

export const ROOT: string = await call('root');

export function freshNamespace() {
  return `n${randomUUID().slice(0, 8)}`;
}

async function enter(engine: Engine, namespace: string) {
  await engine.sql(`CREATE NAMESPACE IF NOT EXISTS ${namespace}`);
  await engine.sql(`USE ${namespace}`);
  return engine;
}

/** A Spark session with settings of its own, in the warehouse `test`. */
export function openSpark(namespace: string) {
  const session = randomUUID();
  const sql = (text: string) => call('sql', { session, text });
  return enter({ name: 'Spark', folder: `${ROOT}/test/${namespace}`, sql }, namespace);
}

/** A Bergy session in Spark's warehouse, or in the one that Spark knows as the catalog `bergy`. */
export function openBergy(namespace: string, warehouse: 'test' | 'bergy' = 'test') {
  const catalog = new HadoopCatalog({ warehouse: `file:${ROOT}/${warehouse}`, io: nodeFileIO });
  const session = createSession({ warehouse: { catalog }, codecs: cloningRunner, queries: cloningRunner });
  const sql = async (text: string) => (await session.sql(text)).rows;
  return enter({ name: 'Bergy', folder: `${ROOT}/${warehouse}/${namespace}`, sql }, namespace);
}

/** Runs a statement in Spark, and gives each output column's name and type. */
export function sparkColumns(text: string): Promise<string[]> {
  return call('columns', { text });
}

/** The rows that PyIceberg finds with these values in these columns. */
export function scanWithPyIceberg(tableFolder: string, where: Record<string, unknown> = {}): Promise<Rows> {
  return call('pyiceberg', { metadata_file: metadataFileOf(tableFolder), where });
}

function isMap(value: unknown[]) {
  return value.every((entry) => Array.isArray(entry) && entry.length === 2);
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return `[${isMap(value) ? value.map(textOf).sort() : value.map(textOf)}]`;
  if (value && typeof value === 'object') return `{${Object.entries(value).map(([k, v]) => `${k}:${textOf(v)}`)}}`;
  return Object.is(value, -0) ? '-0' : JSON.stringify(value);
}

/** Rows as text, in a form that ignores the order of rows and of a map's entries. */
export function unordered(rows: Rows) {
  return rows.map((row) => row.map(textOf).join(' | ')).sort();
}
