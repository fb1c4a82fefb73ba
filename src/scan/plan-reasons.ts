// The reasons for a plan's verdicts, worded on demand by the evaluators that gave them.
import { referencesOf } from '../expr/rewrite';
import { isLive, readManifest } from '../manifest/read';
import type { Job } from '../runtime/job';
import type { DataFile } from '../spec/files';
import { judgesOf } from './plan';
import { FILE_VERDICTS, type FileVerdict, type ManifestPlan, type ScanPlan } from './plan-types';

export interface FileDecision {
  readonly file: DataFile;
  readonly verdict: FileVerdict | 'skipped-by-summary';
  readonly reason: string;
}

export function explainManifest(plan: ScanPlan, { manifest, verdict }: ManifestPlan): string {
  if (verdict === 'empty') return 'it lists no live file';
  const { summary } = judgesOf(plan);
  if (verdict === 'read' && !summary.mightMatch(manifest)) return 'the manifest list does not count its files';
  return summary.explain(manifest);
}

/**
 * Some of one manifest's live files, by their places among them, each with its verdict and the reason. It reads the
 * manifest, if need be.
 */
export async function explainFiles(
  plan: ScanPlan,
  manifestPlan: ManifestPlan,
  job: Job,
  places?: readonly number[],
): Promise<FileDecision[]> {
  const judges = judgesOf(plan);
  const selection = { schema: plan.schema, columns: referencesOf(plan.filter).map((term) => term.fieldId) };
  const live = (await readManifest(plan.table, manifestPlan.manifest, job, selection)).filter(isLive);
  return (places ?? [...live.keys()])
    .filter((place) => place < live.length)
    .map((place) => {
      const file = live[place].dataFile;
      if (manifestPlan.verdict !== 'read') {
        return { file, verdict: 'skipped-by-summary', reason: explainManifest(plan, manifestPlan) };
      }
      const verdict = FILE_VERDICTS[manifestPlan.fileVerdicts[place]];
      if (verdict === 'skipped-by-snapshot') return { file, verdict, reason: 'another snapshot added it' };
      return {
        file,
        verdict,
        reason: (verdict === 'skipped-by-partition' ? judges.partition : judges.file).explain(file),
      };
    });
}
