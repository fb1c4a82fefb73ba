// Checks on the sizes of files, and on deletes.
import { DELETE_FILE_SIZE, DELETE_GRANULARITY, deletesByPartition } from '../../catalog/properties';
import { referencedDataFile } from '../../scan/plan-deletes';
import { contentSize } from '../../spec/files';
import { partitionOf } from '../../spec/partition';
import { type Listed, totalsOf } from '../contents';
import { formatBytes, formatCount, MIB, plural } from '../../spec/amounts';
import { groupBy, sumOf } from '../../spec/collections';
import { call, options, setProperty, type Check } from './check';
import { settingOf, type Survey } from './survey';

// The defaults of Iceberg's rewrite procedures.
export const SMALL_SHARE = 0.75;
export const LARGE_SHARE = 1.8;
const MIN_INPUT_FILES = 5;
const DELETED_SHARE = 0.3;

function smallByPartition(files: readonly Listed[], target: number, keyOf = partitionOf): Listed[][] {
  const small = files.filter(({ dataFile }) => contentSize(dataFile) < SMALL_SHARE * target);
  return [...groupBy(small, ({ dataFile }) => keyOf(dataFile)).values()];
}

function isPositionFile({ dataFile }: Listed): boolean {
  return dataFile.content === 'position-deletes' && dataFile.fileFormat !== 'PUFFIN';
}

/** A rewrite of data files leaves the newest position deletes behind, and this drops them. */
function dropDeadPositions(survey: Survey, files: readonly Listed[]): string[] {
  return files.some(isPositionFile)
    ? [call(survey, 'rewrite_position_delete_files', options({ 'rewrite-all': true }))]
    : [];
}

const smallFiles: Check = (survey) => {
  const { value: target, source } = survey.target;
  const isOld = ({ specId }: { specId: number }): boolean => specId !== survey.table.metadata.defaultSpecId;
  // A rewrite takes all files of older specs as one group, and splits their rows by the current spec.
  const groups = smallByPartition(survey.data, target, (file) => (isOld(file) ? '' : partitionOf(file))).filter(
    (group) => group.length >= MIN_INPUT_FILES || (group.length > 1 && totalsOf(group).bytes > target),
  );
  const files = groups.flat();
  const mean = totalsOf(files).bytes / files.length;
  const after = sumOf(groups, (group) => Math.ceil(totalsOf(group).bytes / target) || 1);
  const outcome = files.some(({ dataFile }) => isOld(dataFile))
    ? 'They are rewritten by the current spec, into at least one file for each partition that their rows fall in.'
    : `They become about ${plural(after, 'file')}.`;
  return {
    check: 'small-files',
    title: 'Small files',
    threshold: `Under 75% of the ${formatBytes(target)} target, in a partition with at least 5 such files, or with 2 that total more than the target. Critical, by Lakekeeper, for over 10 files with a mean under 1 MiB and far below the target.`,
    source,
    symptom: files.length > 0 && {
      severity: files.length > 10 && mean < Math.min(MIB, target / 8) ? 'critical' : 'warning',
      evidence: `${formatCount(files.length)} of ${plural(survey.data.length, 'data file')} are small and can be combined. Their mean size is ${formatBytes(mean)}.`,
      fix: call(survey, 'rewrite_data_files'),
      effect: `${outcome} The old ones stay until their snapshots expire.`,
      files,
    },
  };
};

const oversizedFiles: Check = (survey) => {
  const { value: target, source } = survey.target;
  const files = survey.data.filter(({ dataFile }) => contentSize(dataFile) > LARGE_SHARE * target);
  const { bytes } = totalsOf(files);
  return {
    check: 'oversized-files',
    title: 'Oversized files',
    threshold: `Over 180% of the ${formatBytes(target)} target.`,
    source,
    symptom: files.length > 0 && {
      severity: 'warning',
      evidence: `Oversized: ${plural(files.length, 'data file')}, with a mean of ${formatBytes(bytes / files.length)}.`,
      fix: call(survey, 'rewrite_data_files'),
      effect: `They are split into about ${plural(Math.ceil(bytes / target), 'file')}.`,
      files,
    },
  };
};

const mostlyDeletedFiles: Check = (survey) => {
  const deletedRows = (entry: Listed): number =>
    sumOf(survey.deletes.filesFor(entry), (file) => (referencedDataFile(file) === undefined ? 0 : file.recordCount));
  const files = survey.data.filter(
    (entry) => entry.dataFile.recordCount > 0 && deletedRows(entry) / entry.dataFile.recordCount >= DELETED_SHARE,
  );
  const deleted = sumOf(files, (entry) => Math.min(deletedRows(entry), entry.dataFile.recordCount));
  return {
    check: 'mostly-deleted-files',
    title: 'Mostly deleted files',
    threshold: "30% or more of a file's rows. Only deletes that are scoped to that one file count.",
    source: 'Iceberg',
    symptom: files.length > 0 && {
      severity: 'warning',
      evidence: `Deletes hide ${formatCount(deleted)} of the ${plural(totalsOf(files).records, 'row')} in ${plural(files.length, 'data file')}.`,
      fix: call(survey, 'rewrite_data_files'),
      effect: 'Those files are written again without their deleted rows.',
      files,
    },
  };
};

const manyDeleteFiles: Check = (survey) => {
  const { entries } = survey.deletes;
  const ratio = entries.length / Math.max(1, survey.data.length);
  return {
    check: 'many-delete-files',
    title: 'Many delete files',
    threshold: 'Over 10. Critical over 100, or over 0.5 for each data file.',
    source: 'Lakekeeper',
    symptom: entries.length > 10 && {
      severity: entries.length > 100 || ratio > 0.5 ? 'critical' : 'warning',
      evidence: `${plural(entries.length, 'delete file')} for ${plural(survey.data.length, 'data file')}: ${ratio.toFixed(2)} each.`,
      fix: [
        call(survey, 'rewrite_data_files', options({ 'delete-file-threshold': 1, 'remove-dangling-deletes': true })),
        ...dropDeadPositions(survey, entries),
      ].join(';\n'),
      effect: 'Every data file with deletes is written again, so that scans have none to apply.',
      files: entries,
    },
  };
};

const smallPositionDeletes: Check = (survey) => {
  const { value: target, source } = settingOf(survey.table, DELETE_FILE_SIZE);
  const own = survey.deletes.entries.filter(isPositionFile);
  const { formatVersion, properties } = survey.table.metadata;
  // Otherwise a rewrite makes a delete file for each data file again.
  const regroups = formatVersion < 3 && !deletesByPartition(properties);
  const groups = smallByPartition(own, target).filter((group) => group.length >= MIN_INPUT_FILES);
  const files = groups.flat();
  return {
    check: 'small-position-delete-files',
    title: 'Small position delete files',
    threshold: `At least 5 in a partition under 75% of the ${formatBytes(target)} target.`,
    source,
    symptom: files.length > 0 && {
      severity: 'warning',
      evidence: `${plural(files.length, 'position delete file')} in ${plural(groups.length, 'partition')} total ${formatBytes(totalsOf(files).bytes)}.`,
      fix: [
        ...(regroups ? [setProperty(survey, DELETE_GRANULARITY, 'partition')] : []),
        call(survey, 'rewrite_position_delete_files'),
      ].join(';\n'),
      effect: `${formatVersion < 3 ? 'They are merged' : 'They become deletion vectors'}, and no data file is rewritten.${regroups ? ' From then on, one delete file covers a whole partition.' : ''}`,
      files,
    },
  };
};

const danglingDeletes: Check = (survey) => {
  const files = survey.dangling;
  // The option acts only after a rewrite, so one file is rewritten. Without partitions, only newer data frees them.
  const isPartitioned = survey.table.metadata.partitionSpecs.some(({ fields }) => fields.length > 0);
  const forced = {
    'remove-dangling-deletes': true,
    'rewrite-all': true,
    ...(isPartitioned && { 'max-files-to-rewrite': 1 }),
  };
  const fix = [
    files.every(isPositionFile) ? [] : call(survey, 'rewrite_data_files', options(forced)),
    dropDeadPositions(survey, files),
  ];
  return {
    check: 'dangling-deletes',
    title: 'Dangling deletes',
    threshold: 'Any delete file that applies to no live data file.',
    source: 'Bergy',
    symptom: files.length > 0 && {
      severity: 'note',
      evidence: `No live data file is reached by ${plural(files.length, 'delete file')}, of ${formatBytes(totalsOf(files).bytes)}.`,
      fix: fix.flat().join(';\n'),
      effect: 'They leave the table, and no row changes.',
      files,
    },
  };
};

export const FILE_CHECKS: readonly Check[] = [
  smallFiles,
  oversizedFiles,
  mostlyDeletedFiles,
  manyDeleteFiles,
  smallPositionDeletes,
  danglingDeletes,
];
