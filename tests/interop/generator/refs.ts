// Statements about branches, tags and history, and the settings that steer writes.
import type { Draw, Maker } from './draw';

const BRANCHES = ['dev', 'audit'];

/** Recent snapshots are likelier, as more can be done with them. */
export function snapshot({ random, table: { snapshots } }: Draw) {
  return snapshots.at(-1 - random.int(Math.min(snapshots.length, random.pick([3, Infinity])))).id;
}

export const alterRef: Maker = (draw) => {
  const { random, table } = draw;
  const [kind, name] = random.chance(0.7) ? ['BRANCH', random.pick(BRANCHES)] : ['TAG', random.pick(['v1', 'v2'])];
  if (random.chance(name in table.refs ? 0.4 : 0.05)) return `ALTER TABLE t DROP ${kind} ${name}`;
  const verb = random.pick(
    name in table.refs ? ['REPLACE', 'CREATE OR REPLACE', 'CREATE'] : ['CREATE', 'CREATE OR REPLACE'],
  );
  const clauses = [
    table.snapshots.length > 0 && random.chance(0.4) ? ` AS OF VERSION ${snapshot(draw)}` : '',
    random.chance(0.2) ? ' RETAIN 7 DAYS' : '',
    kind === 'BRANCH' && random.chance(0.2) ? ' WITH SNAPSHOT RETENTION 3 SNAPSHOTS 2 HOURS' : '',
  ];
  return `ALTER TABLE t ${verb} ${kind} ${name}${clauses.join('')}`;
};

export const moveRef: Maker = (draw) => {
  const { random, table } = draw;
  if (table.snapshots.length === 0) return undefined;
  const ref = random.pick(Object.keys(table.refs));
  const staged = random.pick<string>(table.snapshots.flatMap((each: any) => each.summary['wap.id'] ?? []));
  const call = random.pick([
    `rollback_to_snapshot('t', ${snapshot(draw)})`,
    `set_current_snapshot('t', ${snapshot(draw)})`,
    `cherrypick_snapshot('t', ${snapshot(draw)})`,
    `cherrypick_snapshot('t', ${snapshot(draw)})`,
    ref && `fast_forward('t', 'main', '${ref}')`,
    ref && `fast_forward('t', '${random.pick(BRANCHES)}', '${ref}')`,
    staged && `publish_changes('t', '${staged}')`,
    staged && `publish_changes('t', '${staged}')`,
  ]);
  return call && `CALL system.${call}`;
};

export const changeSetting: Maker = ({ random }) =>
  random.pick([
    'SET spark.sql.sources.partitionOverwriteMode = dynamic',
    'SET spark.sql.sources.partitionOverwriteMode = dynamic',
    'RESET spark.sql.sources.partitionOverwriteMode',
  ]);

/** A setting that sends the next writes elsewhere, and the statement that ends it. */
export function auditSetting({ random, freshName }: Draw) {
  const [key, value] = random.chance(0.5) ? ['id', freshName()] : ['branch', random.pick(BRANCHES)];
  return [`SET spark.wap.${key} = ${value}`, `RESET spark.wap.${key}`];
}
