// The statements that a snapshot's menu offers.
import type { Overview, SnapshotNode } from '../../inspect/api/history';
import { quoteName, quoteString } from '../../spec/quote';

export interface Action {
  title: string;
  effect: string;
  /** What the user must name first. */
  asks?: string;
  sql(name: string): string;
}

export function snapshotActions(
  { table, sqlName, current }: Pick<Overview, 'table' | 'sqlName' | 'current'>,
  { snapshotId, label, state, refs }: Pick<SnapshotNode, 'snapshotId' | 'label' | 'state' | 'refs'>,
): Action[] {
  const call = (procedure: string, args: string): string =>
    `CALL ${quoteName(table.catalog)}.system.${procedure}(table => ${quoteString(sqlName)}, ${args});`;
  const create = (type: 'branch' | 'tag', effect: string): Action => ({
    title: `Create a ${type}`,
    effect,
    asks: `Name of the ${type}`,
    sql: (name) =>
      `ALTER TABLE ${sqlName} CREATE ${type.toUpperCase()} ${quoteName(name)} AS OF VERSION ${snapshotId};`,
  });
  const withId = (title: string, procedure: string, effect: string): Action => ({
    title,
    effect,
    sql: () => call(procedure, `snapshot_id => ${snapshotId}`),
  });
  const actions = [
    create('branch', `The branch starts at ${label}. Writes to it leave main as it is.`),
    create('tag', `The tag names ${label}, and keeps it from expiring.`),
  ];
  const moves = `Main moves to ${label}. No data file changes, and ${current?.label ?? 'every snapshot'} stays in the history.`;
  if (state === 'ancestor') actions.push(withId('Roll back to here', 'rollback_to_snapshot', moves));
  else if (state !== 'current') {
    for (const { name } of refs.filter(({ type }) => type === 'branch')) {
      actions.push({
        title: `Merge ${name} into main`,
        effect: 'Main takes the changes of the branch. Nothing is committed if the two conflict.',
        sql: () => call('merge_branch', `branch => ${quoteString(name)}`),
      });
    }
    actions.push(
      withId('Cherry-pick onto main', 'cherrypick_snapshot', `Main takes the change that ${label} made, and no other.`),
      withId('Make current', 'set_current_snapshot', moves),
    );
  }
  for (const { name, type } of refs.filter(({ name }) => name !== 'main')) {
    actions.push({
      title: `Drop the ${type} ${name}`,
      effect: 'Snapshots that only it reaches can then expire.',
      sql: () => `ALTER TABLE ${sqlName} DROP ${type.toUpperCase()} ${quoteName(name)};`,
    });
  }
  return actions;
}
