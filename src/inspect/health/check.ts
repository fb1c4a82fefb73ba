// What a health check is.
import { quoteString } from '../../spec/quote';
import type { Finding } from '../api/analysis';
import type { Listed } from '../contents';
import { sqlNameOf } from '../subject';
import type { Survey } from './survey';

export interface Symptom extends Pick<Finding, 'severity' | 'evidence' | 'fix' | 'effect'> {
  readonly files?: readonly Listed[];
}

/** A check applied to one table. */
export interface Outcome extends Pick<Finding, 'check' | 'title' | 'threshold' | 'source'> {
  /** Absent if the table passes. */
  readonly symptom?: Symptom | false;
}

export type Check = (survey: Survey) => Outcome;

/** `more` is named arguments, as SQL. */
export function call({ table }: Survey, procedure: string, ...more: string[]): string {
  return `CALL system.${procedure}(${[`table => ${quoteString(sqlNameOf(table))}`, ...more].join(', ')})`;
}

export function options(values: Readonly<Record<string, string | number | boolean>>): string {
  const pairs = Object.entries(values).map(([name, value]) => `'${name}', '${value}'`);
  return `options => map(${pairs.join(', ')})`;
}

export function alter({ table }: Survey, change: string): string {
  return `ALTER TABLE ${sqlNameOf(table)} ${change}`;
}

export function setProperty(survey: Survey, key: string, value: string): string {
  return alter(survey, `SET TBLPROPERTIES (${quoteString(key)} = ${quoteString(value)})`);
}

/** A rewrite skips well-sized files unless it is told not to. */
export function thenRewriteAll(survey: Survey, statements: readonly string[], ...more: string[]): string {
  return [...statements, call(survey, 'rewrite_data_files', ...more, options({ 'rewrite-all': true }))].join(';\n');
}
