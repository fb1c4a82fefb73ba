import { INT } from '../../exec/types';
import {
  type ManifestPlan,
  planManifestRewrite,
  previewManifestRewrite,
  rewriteManifests,
} from '../../maintenance/rewrite/manifests';
import type { StatementResult } from '../context';
import { rowsResult } from '../result';
import { changeTable } from '../tables';
import { boolean, existingTable, int, optional, procedure, textArray } from './define';

function counts({ removed, added }: ManifestPlan): StatementResult {
  return rowsResult({ rewritten_manifests_count: INT, added_manifests_count: INT }, [[removed.length, added.length]]);
}

/** `use_caching` is about Spark's memory, and has no effect here. */
export const rewriteManifestsProcedure = procedure(
  {
    table: existingTable,
    use_caching: optional(boolean),
    spec_id: optional(int),
    sort_by: optional(textArray),
    dry_run: optional(boolean),
  },
  async ({ table: named, spec_id: specId, sort_by: sortBy, dry_run: dryRun }, context) => {
    const rewrite = { specId: specId ?? named.table.metadata.defaultSpecId, sortBy };
    if (dryRun) {
      const plan = await planManifestRewrite(named.table, rewrite, context.job);
      return { ...counts(plan), preview: previewManifestRewrite(plan) };
    }
    let committed!: ManifestPlan;
    await changeTable(
      named,
      rewriteManifests(rewrite, (plan) => (committed = plan)),
      context,
    );
    return counts(committed);
  },
);
