// The life of one scan, told from its plan and from what reading it left behind.
import { type Expression, TRUE } from '../../expr/expression';
import { projectInclusive, projectPredicate } from '../../expr/project';
import { mapPredicates, mergeLists, predicatesOf, referencesOf } from '../../expr/rewrite';
import { describeFilter } from '../../expr/wording';
import type { RequestLog } from '../../runtime/request-log';
import type { ScanPlan } from '../../scan/plan';
import { rowGroupVerdicts, wasFetched } from '../../scan/row-groups';
import { sumOf } from '../../spec/collections';
import { specById } from '../../spec/metadata';
import type { PartitionSpec } from '../../spec/model';
import type { FunnelLevel, PredicateUse, ScanStep, ScanTrace } from '../api/trace';
import { lacksBounds } from '../columns';
import { briefOf, briefText } from '../history/lineage';
import { pointerOf } from '../history/overview';
import { totalCounts } from '../history/snapshots';
import { fileRef, listRef, subjectOf, type Subject } from '../subject';
import { formatBytes, formatCount, plural } from '../../spec/amounts';
import { activeFields, specText, termText } from '../wording';

/** One of the SQL conditions on a scan, and what Iceberg could be given of it. */
export interface PushedCondition {
  readonly text: string;
  readonly filter: Expression;
  /** Why `filter` says less than the condition does. */
  readonly obstacle?: string;
}

/** What a statement notes when it plans a scan. The verdicts on row groups come later, as files are opened. */
export interface RecordedScan {
  readonly catalog: string;
  readonly plan: ScanPlan;
  readonly columns: readonly string[];
  /** Worded on demand. */
  conditions(): PushedCondition[];
  /** This scan's own requests. Absent if the scan was only planned. */
  readonly log?: RequestLog;
}

function specsOf({ table, manifests }: ScanPlan): PartitionSpec[] {
  if (table.hive) return [...table.metadata.partitionSpecs];
  const ids = new Set(manifests.map(({ manifest }) => manifest.partitionSpecId));
  return [...ids].sort((a, b) => a - b).map((id) => specById(table.metadata, id));
}

function textUnlessTrue(filter: Expression): string | undefined {
  return filter.op === 'true' ? undefined : describeFilter(filter);
}

export function missingBounds({
  filter,
  tasks,
  table,
}: ScanPlan): (ScanTrace['missingBounds'][number] & { id: number })[] {
  return referencesOf(filter)
    .map(({ fieldId: id, name }) => ({
      id,
      column: name,
      files: tasks.filter(({ file }) => lacksBounds(table.metadata, file, id)).length,
    }))
    .filter(({ files }) => files > 0);
}

/** Any comparison projects to `IS NOT NULL` at least, which is no pruning to speak of. */
function prunesPartitions(filter: Expression, spec: PartitionSpec): boolean {
  const projected = mapPredicates(mergeLists(filter), (predicate) => {
    const own = projectPredicate(predicate, spec);
    return predicate.op === 'not-null' ? own : mapPredicates(own, (each) => (each.op === 'not-null' ? TRUE : each));
  });
  return projected.op !== 'true';
}

/** Why partitioning on a tested column does not help. */
function partitionObstacle(plan: ScanPlan, filter: Expression): string | undefined {
  const { metadata } = plan.table;
  const specs = specsOf(plan);
  const helped = specs.filter((spec) => prunesPartitions(filter, spec));
  if (helped.length > 0) {
    const others = specs
      .filter((spec) => !helped.includes(spec))
      .map((spec) => `spec ${spec.specId} (${specText(metadata, spec)})`);
    return others.length > 0 ? `Files of ${others.join(' and ')} cannot be skipped by partition.` : undefined;
  }
  const tested = referencesOf(filter).map(({ fieldId }) => fieldId);
  const field = specs.flatMap(activeFields).find(({ sourceId }) => tested.includes(sourceId));
  if (!field) return undefined;
  const term = termText(metadata, field);
  if (tested.length > 1) return `An OR skips partitions only if every side of it does, and ${term} covers just one.`;
  return field.transform.kind === 'bucket'
    ? `${term} scatters neighbouring values, so only =, IN and IS NULL can skip its partitions.`
    : `A partition of ${term} holds many values, so this test rules none out.`;
}

function predicateUse(plan: ScanPlan, { text, filter, obstacle }: PushedCondition): PredicateUse {
  const { counters, tasks } = plan;
  const tested = referencesOf(filter);
  const missing = missingBounds({ ...plan, filter });
  const byBounds =
    !plan.table.hive &&
    tested.some(({ fieldId }) => missing.find(({ id }) => id === fieldId)?.files !== counters.filesTotal);
  const skippedNothing = byBounds && counters.filesTotal > 1 && tasks.length === counters.filesTotal;
  const isNegative = predicatesOf(filter).every(({ op }) => op.startsWith('not-'));
  const overlap = isNegative
    ? 'It skipped no file: a negated test rules out only a file in which every row fails it.'
    : "It skipped no file: every file's bounds allow a match. Sorting or partitioning by the column narrows them.";
  const reasons = [
    obstacle ?? [],
    partitionObstacle(plan, filter) ?? [],
    missing.map(
      ({ column, files }) => `${column} has no bounds in ${plural(files, 'file')}, which therefore had to be kept.`,
    ),
    skippedNothing && missing.length === 0 ? overlap : [],
  ].flat();
  return {
    text,
    pushed: textUnlessTrue(filter),
    byPartition: specsOf(plan).some((spec) => prunesPartitions(filter, spec)),
    byBounds,
    reason: reasons.join(' ') || undefined,
  };
}

function listed(parts: readonly (readonly [count: number, what: string])[], otherwise: string): string {
  return parts.flatMap(([count, what]) => (count > 0 ? `${formatCount(count)} ${what}` : [])).join(', ') || otherwise;
}

/** Keyed by request, as a plan may have far more files than were read. */
function bytesReadOfTasks({ table, tasks }: ScanPlan, { requests }: RequestLog): number {
  const unclaimed = new Map<string, number>();
  for (const { location, bytes } of requests) unclaimed.set(location, (unclaimed.get(location) ?? 0) + bytes);
  return sumOf(tasks, ({ file }) => {
    const location = table.resolve(file.filePath);
    const bytes = unclaimed.get(location) ?? 0;
    unclaimed.delete(location);
    return bytes;
  });
}

function bytesLevel({ plan, log }: RecordedScan): FunnelLevel {
  const { table, snapshot, manifests, counters } = plan;
  const isCounted = manifests.every(({ verdict }) => verdict !== 'skipped-by-summary');
  const summary = snapshot && totalCounts(snapshot);
  const counted = table.hive ? counters.bytesPlanned : sumOf(manifests, ({ liveBytes }) => liveBytes ?? 0);
  const total = isCounted ? counted : summary?.bytes;
  const source =
    isCounted || total === undefined
      ? ''
      : `; the total is from the snapshot's summary${summary?.deleteFiles ? ', which counts delete files too' : ''}`;
  return {
    level: 'bytes',
    total,
    kept: counters.bytesPlanned,
    read: log && bytesReadOfTasks(plan, log),
    detail: `${formatBytes(counters.bytesPlanned)} in the files that were kept${source}`,
  };
}

function partitionsLevel({ table, listed: folders }: ScanPlan): FunnelLevel {
  const [total, kept] = [table.hive!.partitions.length, folders!.length];
  return {
    level: 'partitions',
    total,
    kept,
    read: kept,
    detail: `one listing for each; ${listed([[total - kept, 'skipped by value']], 'none skipped')}`,
  };
}

export function funnelOf(scan: RecordedScan): FunnelLevel[] {
  const { plan, log } = scan;
  const { counters, manifests, tasks } = plan;
  const opened = tasks.map(rowGroupVerdicts).filter((verdicts) => verdicts !== undefined);
  const groups = opened.flat();
  const kept = groups.filter(({ read }) => read).length;
  const manifestsThat = (wanted: string): number => manifests.filter(({ verdict }) => verdict === wanted).length;
  return [
    plan.listed
      ? partitionsLevel(plan)
      : {
          level: 'manifests',
          total: counters.manifestsTotal,
          kept: counters.manifestsRead,
          read: log && counters.manifestsRead,
          detail: listed(
            [
              [manifestsThat('skipped-by-summary'), 'skipped by partition ranges'],
              [manifestsThat('empty'), 'with no live file'],
            ],
            'none skipped',
          ),
        },
    {
      level: 'files',
      total: counters.filesTotal,
      kept: counters.filesPlanned,
      read: log && opened.length,
      detail: listed(
        [
          [counters.filesSkippedBySummary, 'skipped with their manifest'],
          [counters.filesSkippedByPartition, 'skipped by partition'],
          [counters.filesSkippedByMetrics, 'skipped by column bounds'],
          [log ? tasks.length - opened.length : 0, 'kept but not needed'],
        ],
        'none skipped',
      ),
    },
    log
      ? {
          level: 'row groups',
          total: groups.length,
          kept,
          read: groups.filter(wasFetched).length,
          detail: listed([[groups.length - kept, 'skipped by footer statistics']], 'none skipped'),
        }
      : { level: 'row groups', detail: 'only the data files can tell: EXPLAIN ANALYZE opens them' },
    bytesLevel(scan),
  ];
}

function stepsOf(
  table: Subject,
  { plan, log }: RecordedScan,
  [manifests, files, groups, bytes]: FunnelLevel[],
): ScanStep[] {
  const { snapshot, counters } = plan;
  const everything = { manifests: manifests.total, files: files.total, bytes: bytes.total };
  const planned = { manifests: manifests.kept, files: files.kept, bytes: bytes.kept };
  const of = ({ kept, total }: FunnelLevel, noun: string): string => `${formatCount(kept!)} of ${plural(total!, noun)}`;
  const inManifests = counters.filesTotal - counters.filesSkippedBySummary;
  const deletes =
    counters.deleteFilesPlanned > 0 ? ` They have ${plural(counters.deleteFilesPlanned, 'delete file')} to apply.` : '';
  const listedBytes = sumOf(plan.manifests, ({ liveBytes }) => liveBytes ?? 0);
  const reading: ScanStep = {
    step: 'data files',
    text: log
      ? `The scan opened ${plural(files.read!, 'file')}. Footer statistics left ${of(groups, 'row group')}, and ${formatBytes(bytes.read!)} were fetched.`
      : 'EXPLAIN opens no data file.',
    remaining: { ...planned, rowGroups: groups.kept },
  };
  if (plan.listed) {
    return [
      {
        step: 'catalog',
        text: `The metastore names the table's folders. The filter leaves ${of(manifests, 'partition')}.`,
        remaining: {},
      },
      {
        step: 'listings',
        text: `A Hive table has no manifests, so it took ${plural(manifests.kept!, 'listing')} to find ${plural(files.kept!, 'file')}. Nothing says what is in them, so none can be skipped.`,
        remaining: { files: files.kept, bytes: bytes.kept },
      },
      reading,
    ];
  }
  return [
    { step: 'catalog', text: pointerOf(table).explanation, remaining: everything },
    {
      step: 'metadata file',
      text: snapshot
        ? `It gives schema ${plan.schema.schemaId}, and the manifest list of snapshot ${briefText(briefOf(table.metadata, snapshot.snapshotId))}.`
        : 'It has no snapshot, so the table is empty.',
      file: fileRef(table, 'metadata', table.metadataLocation),
      remaining: everything,
    },
    {
      step: 'manifest list',
      text: `Its partition ranges leave ${of(manifests, 'data manifest')}.`,
      file: snapshot && listRef(table, snapshot),
      remaining: { manifests: manifests.kept, files: inManifests, bytes: listedBytes },
    },
    {
      step: 'manifests',
      text: `Partition values and column bounds leave ${formatCount(files.kept!)} of their ${plural(inManifests, 'data file')}.${deletes}`,
      remaining: planned,
    },
    reading,
  ];
}

export function scanTrace(scan: RecordedScan): ScanTrace {
  const { plan } = scan;
  const { filter, snapshot, counters } = plan;
  const table = subjectOf(scan.catalog, plan.table);
  const funnel = funnelOf(scan);
  const predicates = predicatesOf(mergeLists(filter));
  return {
    table: table.ref,
    snapshot: snapshot && briefOf(table.metadata, snapshot.snapshotId),
    executed: scan.log !== undefined,
    columns: [...scan.columns],
    filter: textUnlessTrue(filter),
    predicates: scan.conditions().map((condition) => predicateUse(plan, condition)),
    projections: specsOf(plan).map((spec) => ({
      specId: spec.specId,
      spec: specText(table.metadata, spec),
      filter: textUnlessTrue(projectInclusive(filter, spec)),
      steps: predicates.map((each) => ({
        from: describeFilter(each),
        to: textUnlessTrue(projectPredicate(each, spec)),
      })),
    })),
    steps: stepsOf(table, scan, funnel),
    funnel,
    deletes: { manifests: counters.deleteManifestsRead, files: counters.deleteFilesPlanned },
    missingBounds: missingBounds(plan).map(({ column, files }) => ({ column, files })),
  };
}
