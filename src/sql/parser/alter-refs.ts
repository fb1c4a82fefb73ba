// Branches and tags, in Spark's spelling and Hive's.
import type { DropRef, SetRef, SnapshotChoice } from '../ast/ddl';
import { valueExpression } from './expressions';
import {
  accept,
  action,
  after,
  type Alternative,
  choice,
  expect,
  here,
  meanings,
  on,
  optional,
  optionalChoice,
  otherwise,
  refuse,
  rule,
  sees,
  when,
} from './grammar';
import { identifier } from './names';
import { intLiteral, longLiteral } from './numbers';
import { stringLiteral } from './strings';

const [MINUTE, HOUR, DAY] = [60_000n, 3_600_000n, 86_400_000n];
const UNITS = meanings({ DAYS: DAY, DAY, HOURS: HOUR, HOUR, MINUTES: MINUTE, MINUTE });
const REF_TYPES = meanings({ BRANCH: 'branch', TAG: 'tag' });

function refName(): string {
  return choice([otherwise(identifier), otherwise(stringLiteral)], 'a name');
}

function durationMs(): bigint {
  const [at, count, unit] = [here(), longLiteral(), choice(UNITS, 'DAYS, HOURS or MINUTES')];
  return action(() => {
    const ms = count * unit;
    return ms === BigInt.asIntN(64, ms) ? ms : refuse('ANALYSIS', 'This time is too long to be recorded.', at);
  });
}

function snapshotChoice(): SnapshotChoice | undefined {
  const byId = (): SnapshotChoice => ({ kind: 'id', snapshotId: longLiteral() });
  return optionalChoice<SnapshotChoice>([
    on('AS OF VERSION', byId),
    on('AS OF SYSTEM_VERSION', byId),
    on('FOR SYSTEM_VERSION AS OF', byId),
    on('FOR SYSTEM_TIME AS OF', () => ({ kind: 'time', expr: valueExpression() })),
    on('FOR TAG AS OF', () => ({ kind: 'tag', name: refName() })),
  ]);
}

function snapshotRetention(): Pick<SetRef, 'minSnapshotsToKeep' | 'maxSnapshotAgeMs'> {
  const count = (): number => {
    const snapshots = intLiteral();
    expect('SNAPSHOTS');
    return snapshots;
  };
  const minSnapshotsToKeep = optional(count, () => sees('SNAPSHOTS', 2));
  const age = choice<bigint | undefined>(
    [
      otherwise(durationMs),
      when(
        () => minSnapshotsToKeep !== undefined,
        () => undefined,
      ),
    ],
    'a number',
  );
  return { minSnapshotsToKeep, maxSnapshotAgeMs: age };
}

const setRef = rule('setRef', (): SetRef => {
  const verb = choice(meanings({ 'CREATE OR REPLACE': 'create-or-replace', CREATE: 'create', REPLACE: 'replace' }));
  const type = choice(REF_TYPES);
  const ifNotExists = accept('IF NOT EXISTS', () => verb === 'create');
  return {
    kind: 'set-ref',
    type,
    mode: ifNotExists ? 'create-if-not-exists' : verb,
    name: refName(),
    snapshot: snapshotChoice(),
    maxRefAgeMs: after('RETAIN', durationMs),
    ...after('WITH SNAPSHOT RETENTION', snapshotRetention, () => type === 'branch'),
  };
});

function dropRef(type: DropRef['type']): DropRef {
  return { kind: 'drop-ref', type, ifExists: accept('IF EXISTS'), name: refName() };
}

export function refChanges(): Alternative<SetRef | DropRef>[] {
  return [on('DROP BRANCH', () => dropRef('branch')), on('DROP TAG', () => dropRef('tag')), otherwise(setRef)];
}
