// `SET` and `RESET`. A setting that would change Spark's answers, and that Bergy would ignore, is refused.
import { STRING } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import { didYouMean } from '../../spec/suggest';
import type { StatementOf } from '../ast/statement';
import type { SessionState, StatementContext, StatementResult } from '../context';
import { done, rowsResult } from '../result';
import { sortedByKey } from './properties';

export const OVERWRITE_MODE = 'spark.sql.sources.partitionOverwriteMode';
const READ_BUDGET = 'bergy.read-budget';

/** The settings that Bergy knows, and the values that it can honour, with the default first. Empty means any. */
const KNOWN = new Map<string, readonly string[]>([
  ['spark.wap.branch', []],
  ['spark.wap.id', []],
  [READ_BUDGET, ['2g']],
  [OVERWRITE_MODE, ['STATIC', 'DYNAMIC']],
  ['spark.sql.session.timeZone', ['UTC', 'Etc/UTC', 'GMT', 'Etc/GMT', 'Z', '+00:00']],
  ['spark.sql.ansi.enabled', ['true']],
  ['spark.sql.ansi.doubleQuotedIdentifiers', ['false']],
  ['spark.sql.ansi.enforceReservedKeywords', ['false']],
  ['spark.sql.caseSensitive', ['false']],
  ['spark.sql.crossJoin.enabled', ['true']],
  ['spark.sql.decimalOperations.allowPrecisionLoss', ['true']],
  ['spark.sql.groupByAliases', ['true']],
  ['spark.sql.groupByOrdinal', ['true']],
  ['spark.sql.orderByOrdinal', ['true']],
  ['spark.sql.mapKeyDedupPolicy', ['EXCEPTION']],
  ['spark.sql.storeAssignmentPolicy', ['ANSI']],
  ['spark.sql.timestampType', ['TIMESTAMP_LTZ']],
]);

/** These tune how Spark runs a query, and never what it returns. */
const TUNING = new RegExp(
  `^spark\\.sql\\.(${[
    'adaptive|autoBroadcastJoinThreshold|broadcastTimeout|cbo|codegen|execution|join|optimizer|shuffle|statistics',
    'files\\.(maxPartitionBytes|minPartitionNum|openCostInBytes)|sources\\.v2\\.bucketing',
    'iceberg\\.(advisory-partition-size|aggregate-push-down|distribution-mode|locality|planning|vectorization)',
  ].join('|')})(\\.|$)`,
);

/** A size as Spark spells one, in which a `k` is 1,024. */
function bytesOf(text: string): number {
  const [, count, unit] = /^(\d+) *([kmgtp]?)(?:i?b)?$/i.exec(text) ?? [];
  if (count) return Number(count) * 1024 ** (unit ? 'kmgtp'.indexOf(unit.toLowerCase()) + 1 : 0);
  throw new BergyError('ANALYSIS', `${READ_BUDGET} is a size, and not ${text}.`, {
    hint: 'Write it like 500m or 10g.',
  });
}

export function readBudget({ settings }: SessionState): number {
  return bytesOf(settings.get(READ_BUDGET) ?? KNOWN.get(READ_BUDGET)![0]);
}

function checkedValue(key: string, text: string): string {
  const allowed = KNOWN.get(key);
  if (!allowed) {
    const near = [...KNOWN.keys()].find((known) => known.toLowerCase() === key.toLowerCase());
    if (!near && (!/^spark\.(sql|wap)\./i.test(key) || TUNING.test(key))) return text;
    throw new BergyError('UNSUPPORTED', `Bergy cannot honour the setting ${key}.`, {
      hint: didYouMean(key, KNOWN.keys()) ?? `It acts on spark.wap.branch, spark.wap.id and ${OVERWRITE_MODE}.`,
    });
  }
  // Spark keeps quotes as part of a value. No value of these settings is meant to have them.
  const value = /^(['"])(.*)\1$/s.exec(text)?.[2] ?? text;
  if (key === READ_BUDGET) return (bytesOf(value), value);
  if (allowed.length === 0 || allowed.some((each) => each.toLowerCase() === value.toLowerCase())) return value;
  if (key === OVERWRITE_MODE) throw new BergyError('ANALYSIS', `${key} is static or dynamic, and not ${value}.`);
  throw new BergyError('UNSUPPORTED', `Bergy always runs with ${key} = ${allowed[0]}, and cannot honour ${value}.`);
}

export function runSet({ key, value }: StatementOf<'set'>, { state: { settings } }: StatementContext): StatementResult {
  const columns = { key: STRING, value: STRING };
  if (key === undefined) return rowsResult(columns, sortedByKey(settings));
  if (value !== undefined) settings.set(key, checkedValue(key, value));
  return rowsResult(columns, [[key, settings.get(key) ?? KNOWN.get(key)?.[0] ?? '<undefined>']]);
}

export function runReset({ key }: StatementOf<'reset'>, { state: { settings } }: StatementContext): StatementResult {
  if (key === undefined) settings.clear();
  else if (!settings.delete(key)) return done(`${key} was not set, so nothing changed.`);
  return done(key === undefined ? 'Reset every setting.' : `Reset ${key}.`);
}
