import { LONG, STRING } from '../../exec/types';
import { alone } from '../../maintenance/warehouse/alone';
import { droppedFiles, surveyWarehouse } from '../../maintenance/warehouse/dropped';
import { startWork } from '../../runtime/job';
import { formatBytes, plural } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import { storedWarehouse } from '../stored-warehouse';
import { rowsResult } from '../result';
import { checkNoTransaction } from '../statements/transactions';
import { boolean, optional, procedure } from './define';

export const removeDroppedFilesProcedure = procedure({ dry_run: optional(boolean) }, async (args, context) => {
  checkNoTransaction('remove dropped files', context);
  const [stored, { job }] = [await storedWarehouse(context.state), context];
  return alone(stored, job, async () => {
    const files = await droppedFiles(stored, await surveyWarehouse(stored, job), job);
    const advance = startWork(job, 'Deleting files', files.length);
    for (const { location } of args.dry_run ? [] : files) {
      job.signal.throwIfAborted();
      await stored.io.delete(location);
      advance();
    }
    const rows = files.map(({ location, size = 0 }) => [location, BigInt(size)]);
    const bytes = formatBytes(sumOf(files, ({ size = 0 }) => size));
    return {
      ...rowsResult({ file_location: STRING, file_size_in_bytes: LONG }, rows),
      message: `${args.dry_run ? 'Would delete' : 'Deleted'} ${plural(files.length, 'file')}, ${bytes}.`,
    };
  });
});
