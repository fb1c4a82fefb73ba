import { INT, LONG } from '../../exec/types';
import {
  planDeleteRewrite,
  previewDeleteRewrite,
  rewritePositionDeletes,
} from '../../maintenance/rewrite/position-deletes';
import { rowsResult } from '../result';
import { boolean, existingTable, optional, procedure, text, textMap } from './define';
import { parseOptions } from './options';
import { faultsMessage, REWRITE_OPTIONS, rewriteContext, withinTransaction } from './rewriting';
import { filesWhere } from './where';

export const rewritePositionDeleteFilesProcedure = procedure(
  { table: existingTable, options: optional(textMap), where: optional(text), dry_run: optional(boolean) },
  async ({ table: named, options: given, where, dry_run: dryRun }, context) => {
    const options = withinTransaction(parseOptions(given, REWRITE_OPTIONS), context);
    const choice = filesWhere(where, named, context);
    const committing = dryRun ? undefined : rewriteContext(named, context);
    const plan = await planDeleteRewrite(named.table, choice, options, context.job);
    const { rewrittenFiles, addedFiles, rewrittenBytes, addedBytes, faults, preview } = committing
      ? { ...(await rewritePositionDeletes(plan, committing)), preview: undefined }
      : await previewDeleteRewrite(plan, context.job);
    const columns = {
      rewritten_delete_files_count: INT,
      added_delete_files_count: INT,
      rewritten_bytes_count: LONG,
      added_bytes_count: LONG,
    };
    const row = [rewrittenFiles, addedFiles, BigInt(rewrittenBytes), BigInt(addedBytes)];
    return { ...rowsResult(columns, [row]), message: faultsMessage(faults), preview };
  },
);
