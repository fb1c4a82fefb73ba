// The statements by which a user makes room, and which so have to work when there is none.
import type { Statement } from './ast/statement';
import type { SessionState } from './context';

const KINDS: readonly Statement['kind'][] = ['drop-table', 'drop-view', 'drop-namespace', 'truncate'];
const PROCEDURES = ['expire_snapshots', 'remove_orphan_files', 'remove_dropped_files'];

function freesSpace(statement: Statement): boolean {
  if (statement.kind === 'call') return PROCEDURES.includes(statement.name.at(-1)!.toLowerCase());
  // A ref keeps its snapshots from expiring.
  if (statement.kind === 'alter-table') return statement.change.kind === 'drop-ref';
  return KINDS.includes(statement.kind);
}

/** Lets such a statement draw on the warehouse's reserve. */
export async function withRoomFor<T>(statement: Statement, state: SessionState, run: () => T | Promise<T>): Promise<T> {
  const [{ stored }] = state.catalogs.values();
  if (!stored?.room || !freesSpace(statement)) return run();
  return stored.room.freeing(async () => {
    const result = await run();
    await stored.entries.finishDrops();
    return result;
  });
}
