import type { SnapshotNode } from '../../inspect/api/history';
import { formatInstant, formatShortCount } from '../common/format';

export const STATES: Record<SnapshotNode['state'], string> = {
  current: 'current',
  ancestor: 'behind main',
  branch: 'outside main',
  'rolled-back': 'rolled back',
  staged: 'staged',
};

/** Such as `+120 −3 rows`. Empty if neither. */
function change(added: number, removed: number, noun: string): string {
  const parts = [added && `+${formatShortCount(added)}`, removed && `−${formatShortCount(removed)}`].filter(Boolean);
  return parts.length > 0 ? `${parts.join(' ')} ${noun}${added + removed === 1 ? '' : 's'}` : '';
}

export function rowChange({ added, removed }: SnapshotNode): string {
  const parts = [change(added.records, removed.records, 'row'), change(added.deletes, removed.deletes, 'delete')];
  return parts.filter(Boolean).join(', ');
}

export function fileChange({ added, removed }: SnapshotNode): string {
  return change(added.dataFiles + added.deleteFiles, removed.dataFiles + removed.deleteFiles, 'file');
}

/** All that its drawing says. */
export function describe(node: SnapshotNode): string {
  const { label, operation = 'commit', state, refs, timestampMs, engine } = node;
  const names = refs.map(({ type, name }) => `${type} ${name}`);
  return [`${label} ${operation}`, STATES[state], ...names, formatInstant(timestampMs), rowChange(node), engine]
    .filter(Boolean)
    .join(', ');
}
