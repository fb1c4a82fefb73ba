import { kindOf } from '../../catalog/local/directory';
import { partsOf } from '../../catalog/names';
import { fileNameOf } from '../../catalog/versions';
import { STRING } from '../../exec/types';
import type { OnConflict } from '../../maintenance/warehouse/restore-plan';
import { formatCount } from '../../spec/amounts';
import { BergyError } from '../../spec/errors';
import { quoteParts } from '../../spec/quote';
import { storedWarehouse } from '../stored-warehouse';
import { rowsResult } from '../result';
import { checkNoTransaction } from '../statements/transactions';
import { boolean, optional, type Parameter, procedure, text } from './define';

const onConflict: Parameter<OnConflict> = {
  type: STRING,
  read(value) {
    const choice = (value as string).toLowerCase();
    if (choice === 'fail' || choice === 'keep' || choice === 'replace') return choice;
    throw new BergyError('ANALYSIS', `on_conflict must be 'fail', 'keep' or 'replace', and not '${value as string}'.`);
  },
};

export const restoreWarehouseProcedure = procedure(
  { file: text, on_conflict: optional(onConflict), dry_run: optional(boolean) },
  async ({ file, on_conflict: choice = 'fail', dry_run: dryRun }, context) => {
    checkNoTransaction('restore a backup', context);
    const [stored, { job }] = [await storedWarehouse(context.state), context];
    const { openBackup, restore } = await import('../../maintenance/warehouse/restore');
    const { planRestore } = await import('../../maintenance/warehouse/restore-plan');
    const { length: size } = await stored.io.readTail(file, 1, 0, job);
    const read = (start: number, end: number): Promise<Uint8Array> => stored.io.readRange(file, start, end, job);
    const backup = await openBackup(stored, { size, read }, fileNameOf(file));
    const { steps, taken } = await (dryRun
      ? planRestore(stored, backup.index, choice, job)
      : restore(stored, backup, choice, job));
    const rows = steps.map(({ entry: { record }, action }) => [
      quoteParts(partsOf(record.identifier)),
      kindOf(record),
      action,
    ]);
    return {
      ...rowsResult({ name: STRING, kind: STRING, action: STRING }, rows),
      message: `${dryRun ? 'Would restore' : 'Restored'} ${formatCount(taken.length)} of ${formatCount(steps.length)} tables and views.`,
    };
  },
);
