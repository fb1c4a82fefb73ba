// How two snapshots differ in schema and in files.
import type { Job } from '../../runtime/job';
import type { Snapshot } from '../../spec/model';
import type { Schema } from '../../spec/types';
import type { Page, Range } from '../api/common';
import type { DiffSummary } from '../api/analysis';
import type { FileNode } from '../api/graph';
import {
  fileDifference,
  isData,
  manifestDifference,
  manifestsOf,
  totalsOf,
  type Difference,
  type Listed,
} from '../contents';
import { fileNode } from '../graph/files';
import { schemaChanges } from '../history/definition';
import { briefOf } from '../history/lineage';
import { pageOf, type Subject } from '../subject';

export interface Sides {
  /** Undefined for the empty table. */
  readonly from: Snapshot | undefined;
  readonly to: Snapshot;
}

async function changedFiles(table: Subject, { from, to }: Sides, job: Job): Promise<Difference<Listed>> {
  const [before, after] = await Promise.all([manifestsOf(table, from, job), manifestsOf(table, to, job)]);
  return fileDifference(table, manifestDifference(table, before, after), job);
}

/** `schemas` are those that a query reads the two sides with. */
export async function diffSummary(
  table: Subject,
  sides: Sides,
  schemas: readonly [Schema, Schema],
  job: Job,
): Promise<DiffSummary> {
  const { added, dropped } = await changedFiles(table, sides, job);
  const totals = (wanted: boolean): DiffSummary['dataFiles'] => ({
    added: totalsOf(added.filter((entry) => isData(entry) === wanted)),
    dropped: totalsOf(dropped.filter((entry) => isData(entry) === wanted)),
  });
  return {
    from: sides.from && briefOf(table.metadata, sides.from.snapshotId),
    to: briefOf(table.metadata, sides.to.snapshotId),
    schema: schemaChanges(...schemas),
    dataFiles: totals(true),
    deleteFiles: totals(false),
  };
}

/** The added files come first. A node's `snapshot` is the one that added the file, whichever side has it. */
export async function diffFilePage(table: Subject, sides: Sides, range: Range, job: Job): Promise<Page<FileNode>> {
  const { added, dropped } = await changedFiles(table, sides, job);
  return pageOf([...added, ...dropped], range, (entry, index) =>
    index < added.length
      ? fileNode(table, entry, sides.to.snapshotId, 'added')
      : fileNode(table, entry, sides.from!.snapshotId, 'dropped'),
  );
}
