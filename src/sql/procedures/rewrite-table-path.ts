import { checkWritable } from '../../commit/guards';
import { INT, STRING } from '../../exec/types';
import { buildPreview } from '../../maintenance/preview';
import { plural } from '../../spec/amounts';
import { rowsResult } from '../result';
import { checkNoTransaction } from '../statements/transactions';
import { boolean, existingTable, optional, procedure, text } from './define';

const COLUMNS = {
  latest_version: STRING,
  file_list_location: STRING,
  rewritten_manifest_file_paths_count: INT,
  rewritten_delete_file_paths_count: INT,
};

export const rewriteTablePathProcedure = procedure(
  {
    table: existingTable,
    source_prefix: text,
    target_prefix: text,
    start_version: optional(text),
    end_version: optional(text),
    staging_location: optional(text),
    create_file_list: optional(boolean),
    dry_run: optional(boolean),
  },
  async ({ table: { table }, ...args }, context) => {
    checkNoTransaction("rewrite a table's paths", context);
    if (!args.dry_run) checkWritable(table);
    const request = {
      sourcePrefix: args.source_prefix,
      targetPrefix: args.target_prefix,
      startVersion: args.start_version,
      endVersion: args.end_version,
      stagingLocation: args.staging_location,
      writesFileList: args.create_file_list ?? true,
      dryRun: args.dry_run,
    };
    const { stageTablePath } = await import('../../maintenance/table-path/stage');
    const { latestVersion, fileList = 'N/A', files } = await stageTablePath(table, request, context.job);
    const manifests = files.filter(({ kind }) => kind === 'manifest').length;
    const deletes = new Set(files.flatMap((file) => file.deletes ?? [])).size;
    const result = rowsResult(COLUMNS, [[latestVersion, fileList, manifests, deletes]]);
    const staged = files.filter(({ stagedAt }) => stagedAt !== undefined).length;
    const work = `${plural(staged, 'rewritten file')}. The copy also needs ${plural(files.length - staged, 'file')} unchanged.`;
    if (!args.dry_run) return { ...result, message: `Staged ${work}` };
    const preview = buildPreview({
      summary: `Would stage ${work}`,
      notes: ['The table stays as it is, and nothing is copied to the target.'],
      files: files.map(({ kind, size, stagedAt }) => ({ kind, bytes: size, fate: stagedAt ? 'added' : 'kept' })),
    });
    return { ...result, preview };
  },
);
