// A table's health: ranked findings, and the figures behind them.
import type { Job } from '../../runtime/job';
import { BergyError } from '../../spec/errors';
import type { Snapshot } from '../../spec/model';
import type { Finding, Health } from '../api/analysis';
import { totalsOf } from '../contents';
import { column, defineTable, type MetadataTable } from '../define';
import { Faults } from '../faults';
import { contentRef, type Subject } from '../subject';
import { clusteringOf, deleteLoad, fileSizes, growth, partitionSizes } from './charts';
import { FILE_CHECKS } from './file-checks';
import { LAYOUT_CHECKS } from './layout-checks';
import { METADATA_CHECKS } from './metadata-checks';
import { surveyOf } from './survey';

const CHECKS = [...FILE_CHECKS, ...LAYOUT_CHECKS, ...METADATA_CHECKS];
const SEVERITIES = ['critical', 'warning', 'note'];
const NAMED_FILES = 10;
const CLUSTERED_COLUMNS = 100;

const ORPHANS = {
  check: 'orphan-files',
  title: 'Orphan files',
  reason: 'Only a listing of the storage can find them, so they are unknown, not zero.',
};

/** `filtered` is the field ids that recent queries filtered on. */
export async function healthOf(
  table: Subject,
  snapshot: Snapshot | undefined,
  job: Job,
  filtered: ReadonlySet<number> = new Set(),
): Promise<Health> {
  const faults = new Faults();
  const survey = await surveyOf(table, snapshot, filtered, job, faults);
  const outcomes = CHECKS.map((check) => check(survey));
  const findings = outcomes.flatMap(({ symptom, ...rule }): Finding[] => {
    if (!symptom) return [];
    const files = (symptom.files ?? []).slice(0, NAMED_FILES);
    return [
      {
        ...rule,
        ...symptom,
        files: files.map(({ dataFile, manifest }) =>
          contentRef(table, dataFile, snapshot?.snapshotId, manifest.manifestPath),
        ),
      },
    ];
  });
  return {
    data: totalsOf(survey.data),
    deletes: totalsOf(survey.deletes.entries),
    findings: findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)),
    passed: outcomes.flatMap(({ symptom, ...rule }) => (symptom ? [] : rule)),
    unchecked: [ORPHANS],
    fileSizes: fileSizes(survey),
    partitions: partitionSizes(survey),
    deleteLoad: deleteLoad(survey),
    growth: growth(survey),
    clustering: survey.columns
      .filter(({ sample }) => sample.length > 0)
      .slice(0, CLUSTERED_COLUMNS)
      .map(clusteringOf),
    faults: faults.list,
  };
}

/** A row for each finding, the most severe first. Rows cannot say that they are incomplete, so a fault is an error. */
export function healthTable(table: Subject, snapshot: Snapshot | undefined): MetadataTable {
  const names = ['check', 'severity', 'title', 'evidence', 'threshold', 'source', 'fix', 'effect'] as const;
  // CHECK is a reserved word in most dialects.
  const columns = names.map((name) =>
    column<Finding>(name === 'check' ? 'check_name' : name, 'string', (finding) => finding[name]),
  );
  return defineTable(columns, async (job) => {
    const {
      findings,
      faults: [fault],
    } = await healthOf(table, snapshot, job);
    if (fault)
      throw new BergyError(fault.code, fault.message, {
        ...fault,
        hint: 'CALL system.verify_table lists all the damage.',
      });
    return findings;
  });
}
