// A scan's verdicts with their reasons, worded only for the page that is asked for.
import { mapFiles } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import type { FileScanTask, ScanPlan } from '../../scan/plan';
import { explainFiles, explainManifest } from '../../scan/plan-reasons';
import { FILE_VERDICTS, type ManifestPlan } from '../../scan/plan-types';
import { explainRowGroup, rowGroupVerdicts } from '../../scan/row-groups';
import { memoize } from '../../spec/memo';
import type { Page, Range } from '../api/common';
import type { FileVerdict, ManifestVerdict, RowGroupVerdict, VerdictFilter } from '../api/trace';
import { contentRef, fileRef, pageOf, subjectOf } from '../subject';
import { partitionLabel } from '../wording';
import type { RecordedScan } from './scan';

const READ = FILE_VERDICTS.indexOf('read');
const SKIPPED_BY = {
  read: undefined,
  'skipped-by-summary': 'manifest',
  'skipped-by-partition': 'partition',
  'skipped-by-metrics': 'bounds',
  'skipped-by-snapshot': 'snapshot',
} as const;

const tasksByPath = memoize(
  (plan: ScanPlan) => new Map<string, FileScanTask>(plan.tasks.map((task) => [task.file.filePath, task])),
);

function passes({ only }: VerdictFilter, kept: boolean): boolean {
  return only === undefined || kept === (only === 'kept');
}

export function manifestVerdicts(
  { catalog, plan }: RecordedScan,
  filter: VerdictFilter,
  range: Range,
): Page<ManifestVerdict> {
  const table = subjectOf(catalog, plan.table);
  const chosen = plan.manifests.filter(({ verdict }) => passes(filter, verdict === 'read'));
  return pageOf(chosen, range, (each) => ({
    file: fileRef(table, 'manifest', each.manifest.manifestPath, plan.snapshot?.snapshotId),
    kept: each.verdict === 'read',
    reason: explainManifest(plan, each),
    files: each.liveFiles,
    filesKept: each.fileVerdicts.filter((code) => code === READ).length,
  }));
}

/** The verdict codes say which manifests the page needs, so no other is read. */
export async function fileVerdicts(
  { catalog, plan }: RecordedScan,
  filter: VerdictFilter,
  range: Range,
  job: Job,
): Promise<Page<FileVerdict>> {
  const table = subjectOf(catalog, plan.table);
  const wanted = new Map<ManifestPlan, number[]>();
  let total = 0;
  for (const each of plan.manifests) {
    if (each.manifest.manifestPath !== (filter.manifest ?? each.manifest.manifestPath)) continue;
    for (let index = 0; index < each.liveFiles; index++) {
      if (!passes(filter, each.fileVerdicts[index] === READ)) continue;
      const isInPage = total >= range.offset && total < range.offset + range.limit;
      if (isInPage && !wanted.get(each)?.push(index)) wanted.set(each, [index]);
      total++;
    }
  }
  const pages = await mapFiles([...wanted], job, async ([each, indexes]) =>
    (await explainFiles(plan, each, job, indexes)).map(({ file, verdict, reason }): FileVerdict => {
      const task = verdict === 'read' ? tasksByPath(plan).get(file.filePath) : undefined;
      const groups = task && rowGroupVerdicts(task);
      return {
        file: contentRef(table, file, plan.snapshot?.snapshotId, each.manifest.manifestPath),
        kept: verdict === 'read',
        skippedBy: SKIPPED_BY[verdict],
        reason,
        partition: partitionLabel(table.metadata, file),
        bytes: file.fileSizeInBytes,
        records: file.recordCount,
        deleteFiles: task?.deletes.length ?? 0,
        rowGroups: groups && { total: groups.length, kept: groups.filter(({ read }) => read).length },
      };
    }),
  );
  return { items: pages.flat(), total };
}

export function rowGroupPage({ plan }: RecordedScan, path: string, range: Range): Page<RowGroupVerdict> {
  const task = tasksByPath(plan).get(path);
  return pageOf((task && rowGroupVerdicts(task)) ?? [], range, (verdict) => ({
    index: verdict.index,
    rows: verdict.rowCount,
    kept: verdict.read,
    reason: explainRowGroup(plan, verdict),
  }));
}
