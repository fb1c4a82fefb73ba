// A commit's steps in plain words.
import type { CheckName, CheckRecord, CommitStep } from '../../commit/steps';
import { plural } from '../../spec/amounts';
import type { ErrorData } from '../../spec/errors';
import { kindOfPath } from '../lessons/stored-files';
import type { Note, Version, WriterLane } from './model';
import type { Stride } from './writer';

const CHECKS: Record<CheckName, { passed: string; failed: string }> = {
  'added-data': {
    passed: 'No new rows could match its filter.',
    failed: 'added rows that could match this filter. Serializable isolation forbids that.',
  },
  'added-deletes': {
    passed: 'No new deletes could touch its rows.',
    failed: 'added deletes that could touch the rows which this statement read.',
  },
  'removed-data': {
    passed: 'No file that it matched was removed.',
    failed: 'removed a file with rows that this statement matched.',
  },
  'deletes-on-replaced': {
    passed: 'No new deletes on files that it replaces.',
    failed: 'deleted rows from a file that this statement replaces. They would come back.',
  },
  'still-live': {
    passed: 'The files that it replaces are still there.',
    failed: 'already took out a file that this statement replaces. Its work would be undone, or rows doubled.',
  },
  'referenced-exist': {
    passed: 'The files that it deletes from are still there.',
    failed: 'took out the file that these deletes point at. They would delete nothing.',
  },
  'added-vectors': {
    passed: 'No rival deletion vector.',
    failed: 'gave the same data file a deletion vector, and a file can have only one.',
  },
};

const NOUNS: Partial<Record<ReturnType<typeof kindOfPath>, string>> = {
  data: 'data file',
  'position-deletes': 'delete file',
  manifest: 'manifest',
  'manifest-list': 'manifest list',
};

export function nounOf(path: string): string {
  return NOUNS[kindOfPath(path)] ?? 'file';
}

/** Such as `v2`, from the number that starts a metadata file's name. */
export function versionName(location: string | undefined): string {
  const number = /\/v?(\d+)[^/]*$/.exec(location ?? '')?.[1];
  return number ? `v${Number(number)}` : 'the table';
}

export function versionText(location: string | undefined, versions: readonly Version[]): string {
  const label = versions.find((each) => each.location === location)?.snapshot?.label;
  return versionName(location) + (label ? `, at snapshot ${label}` : '');
}

function counted(files: readonly string[]): string {
  const nouns = files.map(nounOf);
  return [...new Set(nouns)].map((noun) => plural(nouns.filter((each) => each === noun).length, noun)).join(' and ');
}

function checkOf(
  { check, conflicts: [conflict] }: CheckRecord,
  versions: readonly Version[],
): Required<Note>['checks'][0] {
  if (!conflict) return { check, passed: true, text: CHECKS[check].passed };
  const culprit = versions.find(({ snapshot }) => snapshot && snapshot.id === conflict.snapshotId);
  const who = culprit?.by ? `${culprit.by}'s ${culprit.snapshot!.label}` : 'Another commit';
  return { check, passed: false, text: `${who} ${CHECKS[check].failed}` };
}

function validation(
  stride: Stride,
  records: readonly CheckRecord[],
  lane: WriterLane,
  versions: readonly Version[],
): Note {
  const [read, base] = [versionName(lane.read), versionName(lane.base)];
  const checks = records.map((record) => checkOf(record, versions));
  const moved = `The table went from ${read} to ${base} meanwhile.`;
  const prepared = stride.steps.find((step) => step.kind === 'prepare');
  if (!prepared) return { title: 'Validation failed', text: moved, checks, tone: 'bad' };
  const passed = { title: `Validated against ${base}`, files: prepared.files };
  const built = prepared.files.length > 0 ? ` It built its snapshot on ${base}:` : '';
  if (lane.read === lane.base) return { ...passed, text: `Nobody has committed since it read ${read}.${built}` };
  if (checks.length > 0) return { ...passed, text: moved, checks };
  const why = prepared.actions.every((action) => action === 'append')
    ? 'An append depends on no existing row, so nothing can conflict.'
    : 'This change is applied afresh to the newer table.';
  return { ...passed, text: `${moved} ${why}${built}` };
}

function failure({ code, message, hint }: ErrorData, { steps }: Stride): Note {
  const files = steps.flatMap((step) => (step.kind === 'abort' ? step.files : []));
  const cleaned = files.length > 0 ? `It deleted its ${counted(files)}.` : '';
  if (code !== 'COMMIT_CONFLICT') {
    return { title: 'Failed', text: [message, hint, cleaned].filter(Boolean).join(' '), tone: 'bad', files };
  }
  const explained = steps.some((step) => step.kind === 'validate' && step.checks.some(({ conflicts }) => conflicts[0]));
  const why = explained ? 'Its work rests on a table that has changed, so no retry can help.' : message;
  return { title: 'Gave up', text: `${why} ${cleaned}`.trim(), tone: 'bad', files };
}

/** Brings a lane up to date with what its writer just did. `versions` already has any commit that it made. */
export function follow(lane: WriterLane, stride: Stride, versions: readonly Version[]): void {
  const noteOf = (step: CommitStep, index: number): Note | undefined => {
    switch (step.kind) {
      case 'read': {
        lane.base = step.metadataLocation;
        const title = `Read ${versionText(lane.base, versions)}`;
        if (step.attempt > 1) {
          const text = 'It waited a moment, and looked again. It keeps its data files, but must validate once more.';
          return { title: `Retry: r${title.slice(1)}`, text, tone: 'warm' };
        }
        if (step.attempt === 1 && stride.steps[index + 1]?.kind === 'validate') return undefined;
        lane.read = lane.base;
        return { title, text: 'This is its base. It takes no lock, and hopes that nobody gets in its way.' };
      }
      case 'write': {
        const { files } = step;
        lane.pending.push(...files);
        if (files.length === 0) return { title: 'Wrote no files', text: 'It has no rows to write.' };
        return { title: `Wrote ${counted(files)}`, text: 'No metadata leads there yet, so no reader can tell.', files };
      }
      case 'folder': {
        lane.commits++;
        const title = `${step.change === 'added' ? 'Added' : 'Deleted'} ${plural(step.files.length, 'file')}`;
        return { title, text: 'A Hive table has no pointer, so readers see this at once.', files: step.files };
      }
      case 'validate':
        return validation(stride, step.checks, lane, versions);
      case 'prepare':
        lane.pending.push(...step.files);
        return undefined;
      case 'swap': {
        const from = versionName(lane.base);
        if (step.outcome !== 'won') {
          const now = versions.at(-1);
          const why =
            now?.by && now.location !== lane.base
              ? `It asked to move the pointer from ${from}, but ${now.by} had moved it to ${versionName(now.location)}. The catalog said no.`
              : step.reason;
          return { title: 'Lost the swap', text: why, tone: 'warm' };
        }
        lane.pending = [];
        lane.commits++;
        const text = `The pointer was still at ${from}, so the catalog moved it. It all shows at once.`;
        return { title: `Committed ${versionText(step.metadataLocation, versions)}`, text, tone: 'good' };
      }
      default:
        return undefined;
    }
  };
  lane.notes.push(...stride.steps.flatMap((step, index) => noteOf(step, index) ?? []));
  lane.next = stride.next;
  if (stride.next) return;
  if (stride.error) {
    lane.ending = stride.error.code === 'COMMIT_CONFLICT' ? 'conflict' : 'failed';
    lane.notes.push(failure(stride.error, stride));
  } else {
    lane.ending = lane.commits > 0 ? 'committed' : 'unchanged';
    if (lane.commits === 0) lane.notes.push({ title: 'Ended', text: 'It committed no change to a table.' });
  }
}

export function crashNote(orphans: readonly string[], { commits }: WriterLane): Note {
  const table = commits > 0 ? 'What it had committed stays.' : 'It never moved the pointer, so the table is unharmed.';
  const left =
    orphans.length > 0
      ? `It left ${plural(orphans.length, 'orphan file')}, which no reader sees and only remove_orphan_files deletes.`
      : 'It left nothing behind, not even a lock.';
  return { title: 'Crashed', text: `${table} ${left}`, tone: 'bad', files: orphans };
}

/** Why the reader sees what it does. It changes as the pointer moves. */
export function readerText(base: string | undefined, versions: readonly Version[]): string {
  const [held, now] = [versionName(base), versions.at(-1)?.location];
  return base === now
    ? `It holds ${held}, the newest version. It takes no lock, and sees no uncommitted file.`
    : `The pointer is at ${versionName(now)} now, but it holds ${held}, whose files never change.`;
}
