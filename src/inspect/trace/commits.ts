// The steps of commits, in words.
import { fileNameOf } from '../../catalog/versions';
import type { CheckName, CheckRecord, CommitStep } from '../../commit/steps';
import type { CommitTrace } from '../api/trace';
import { formatCount, plural } from '../../spec/amounts';
import { groupBy } from '../../spec/collections';

const DETAILS = 20;

const CHECKS: Record<CheckName, string> = {
  'added-data': 'no other commit added data that may match',
  'added-deletes': 'no other commit added deletes that may match',
  'removed-data': 'no other commit removed data that may match',
  'deletes-on-replaced': 'no new delete applies to a file that is being replaced',
  'still-live': 'every file that is being removed is still live',
  'referenced-exist': 'every file that the deletes point at is still live',
  'added-vectors': 'no other commit added a deletion vector for the same data file',
};

function checkText({ check, conflicts }: CheckRecord): string {
  const files = conflicts
    .flatMap((conflict) => conflict.files)
    .slice(0, 3)
    .map(fileNameOf);
  return conflicts.length === 0 ? `Passed: ${CHECKS[check]}` : `Failed: ${CHECKS[check]} (${files.join(', ')})`;
}

function wordStep(step: CommitStep): { text: string; details?: readonly string[]; failed?: boolean } {
  switch (step.kind) {
    case 'read':
      return {
        text: step.metadataLocation
          ? `Read the table at ${fileNameOf(step.metadataLocation)}.`
          : 'Started from no table.',
      };
    case 'write':
      return {
        text: `Wrote ${plural(step.files.length, 'file')} of data or deletes.`,
        details: step.files.map(fileNameOf),
      };
    case 'folder': {
      const [files, folder] = [plural(step.files.length, 'file'), step.files[0].split('/').at(-2)];
      return {
        text: step.change === 'added' ? `Moved ${files} into ${folder}/.` : `Deleted ${files} from ${folder}/.`,
        details: step.files.map(fileNameOf),
      };
    }
    case 'validate': {
      const failed = step.checks.some(({ conflicts }) => conflicts.length > 0);
      const text =
        step.checks.length === 0
          ? 'Had nothing to check against other commits.'
          : `Made ${plural(step.checks.length, 'check')} against other commits.`;
      return { text, details: step.checks.map(checkText), failed };
    }
    case 'prepare':
      return {
        text: `Prepared ${plural(step.updates.length, 'update')} to the metadata, and wrote ${plural(step.files.length, 'file')} for them.`,
        details: [...step.updates.map(({ action }) => action), ...step.files.map(fileNameOf)],
      };
    case 'swap':
      if (step.outcome === 'won')
        return { text: `Swapped the catalog's pointer to ${fileNameOf(step.metadataLocation)}.` };
      return {
        text: `${step.outcome === 'lost' ? 'Lost the swap' : 'Could not learn how the swap ended'}: ${step.reason}`,
        failed: true,
      };
    case 'retry':
      return { text: `Waited ${formatCount(Math.round(step.waitMs))} ms to try again.` };
    case 'abort':
      return {
        text: `Gave up, and deleted ${plural(step.files.length, 'file')} of its own: ${step.reason}`,
        details: step.files.map(fileNameOf),
        failed: true,
      };
  }
}

export function commitTraces(recorded: readonly CommitStep[]): CommitTrace[] {
  const byTable = groupBy(recorded, ({ catalog, table }) => JSON.stringify([catalog, table.namespace, table.name]));
  return [...byTable.values()].map((steps) => {
    const wins = steps.filter((step) => step.kind === 'swap' && step.outcome === 'won');
    // The attempt that won was built on the last read before it.
    const base = steps
      .slice(0, wins.length > 0 ? steps.indexOf(wins[0]) : undefined)
      .findLast((step) => step.kind === 'read');
    const after = wins.at(-1)?.metadataLocation;
    const [{ catalog, table }] = steps;
    return {
      table: { catalog, namespace: [...table.namespace], name: table.name, metadataLocation: after },
      before: base?.metadataLocation || undefined,
      after,
      steps: steps.map((step) => {
        const { text, details = [], failed = false } = wordStep(step);
        return {
          kind: step.kind,
          attempt: step.attempt,
          timestampMs: step.timestampMs,
          text,
          details: details.slice(0, DETAILS),
          failed,
        };
      }),
    };
  });
}
