// Checks on partitioning, sorting and statistics.
import { METRICS_COLUMN_PREFIX, writesAvro } from '../../catalog/properties';
import { metricsModes } from '../../commit/write/metrics';
import { groupBy, sumOf } from '../../spec/collections';
import { currentSchema, currentSortOrder, currentSpec, specById } from '../../spec/metadata';
import type { PartitionField } from '../../spec/model';
import { partitionOf } from '../../spec/partition';
import { quoteName, quoteParts } from '../../spec/quote';
import { indexSchema } from '../../spec/schema';
import { canTransform } from '../../spec/transforms';
import type { ColumnFacts } from '../columns';
import { totalsOf } from '../contents';
import { formatBytes, MIB, plural } from '../../spec/amounts';
import { activeFields, partitionLabel } from '../wording';
import { alter, setProperty, thenRewriteAll, type Check } from './check';
import type { Survey } from './survey';

const COARSER = new Map([
  ['hour', 'day'],
  ['day', 'month'],
  ['month', 'year'],
]);

function sqlColumn({ table }: Survey, fieldId: number): string | undefined {
  const path = indexSchema(currentSchema(table.metadata)).byId.get(fieldId)?.path;
  return path && quoteParts(path);
}

/** The likeliest column to lay the table out by: one that queries filter on, then a key, then the first that will do. */
function chooseColumn(survey: Survey, fits: (column: ColumnFacts) => boolean): string | undefined {
  const { identifierFieldIds } = currentSchema(survey.table.metadata);
  const rank = ({ id }: ColumnFacts): number =>
    2 * Number(survey.filtered.has(id)) + Number(identifierFieldIds.includes(id));
  const [best] = survey.columns
    .filter((column) => fits(column) && sqlColumn(survey, column.id))
    .sort((a, b) => rank(b) - rank(a));
  return best && sqlColumn(survey, best.id);
}

function bucketTerm(survey: Survey, count: number = 16): string | undefined {
  const used = activeFields(currentSpec(survey.table.metadata)).map(({ sourceId }) => sourceId);
  const column = chooseColumn(
    survey,
    ({ id, type }) => !used.includes(id) && canTransform({ kind: 'bucket', count }, type),
  );
  return column && `bucket(${count}, ${column})`;
}

function addField(survey: Survey, term: string | undefined): string {
  return thenRewriteAll(survey, term === undefined ? [] : [alter(survey, `ADD PARTITION FIELD ${term}`)]);
}

/** Buckets are the cure for skew and divide all partitions alike, so the median counts a partition's buckets as one. */
function medianOverBuckets({ table: { metadata }, partitions, medianBytes }: Survey): number {
  const merged = groupBy(partitions, ({ files: [{ dataFile }] }) => {
    const { fields } = specById(metadata, dataFile.specId);
    const values = dataFile.partition.filter((_, i) => fields[i].transform.kind !== 'bucket');
    return partitionOf(values.length > 0 ? { ...dataFile, partition: values } : dataFile);
  });
  if (merged.size === partitions.length) return medianBytes;
  const sizes = [...merged.values()].map((each) => sumOf(each, ({ bytes }) => bytes)).sort((a, b) => a - b);
  return sizes[Math.floor(sizes.length / 2)];
}

const partitionSkew: Check = (survey) => {
  const { partitions, table } = survey;
  const medianBytes = medianOverBuckets(survey);
  const skew = medianBytes > 0 ? partitions[0].bytes / medianBytes : 1;
  const buckets = Math.min(256, Math.max(16, 2 ** Math.ceil(Math.log2(skew / 4))));
  return {
    check: 'partition-skew',
    title: 'Partition skew',
    threshold:
      'The largest partition is over 5 times the median, in which the buckets of a partition count as one. Critical, by Lakevision, over 10.',
    source: 'Lakekeeper',
    symptom: skew > 5 && {
      severity: skew > 10 ? 'critical' : 'warning',
      evidence: `${partitionLabel(table.metadata, partitions[0].files[0].dataFile) || 'The unpartitioned data'} has ${formatBytes(partitions[0].bytes)}: ${skew.toFixed(1)} times the median of ${formatBytes(medianBytes)}.`,
      fix: addField(survey, bucketTerm(survey, buckets)),
      effect: 'Large partitions are split into buckets.',
      files: partitions[0].files,
    },
  };
};

function coarsen(survey: Survey, fields: readonly PartitionField[]): string {
  for (const { name, sourceId, transform } of fields) {
    const isDate = survey.columns.find(({ id }) => id === sourceId)?.type.kind === 'date';
    const coarser = COARSER.get(transform.kind === 'identity' && isDate ? 'day' : transform.kind);
    const column = sqlColumn(survey, sourceId);
    if (coarser && column)
      return alter(survey, `REPLACE PARTITION FIELD ${quoteName(name)} WITH ${coarser}(${column})`);
  }
  return alter(survey, `DROP PARTITION FIELD ${quoteName(fields[fields.length - 1].name)}`);
}

const tooManyPartitions: Check = (survey) => {
  const { partitions, data, skew, target } = survey;
  const fields = activeFields(currentSpec(survey.table.metadata));
  const mean = totalsOf(data).bytes / data.length;
  const small = Math.min(8 * MIB, target.value / 8);
  const isThin =
    fields.length > 0 && data.length > 10 && mean < small && skew < 5 && data.length / partitions.length < 4;
  return {
    check: 'too-many-partitions',
    title: 'Too many partitions',
    threshold: `Over 10 files with a mean under ${formatBytes(small)}, skew under 5, and fewer than 4 files in a partition.`,
    source: 'Lakekeeper',
    symptom: isThin && {
      severity: 'warning',
      evidence: `${plural(partitions.length, 'partition')} hold ${plural(data.length, 'file')} with a mean of ${formatBytes(mean)}. Compaction cannot merge across partitions.`,
      fix: thenRewriteAll(survey, [coarsen(survey, fields)]),
      effect: 'There are fewer partitions, with larger files.',
    },
  };
};

const noPartitioning: Check = (survey) => {
  const time = chooseColumn(survey, ({ type }) => canTransform({ kind: 'day' }, type));
  return {
    check: 'no-partitioning',
    title: 'No partitioning',
    threshold: 'Over 100 files.',
    source: 'Lakekeeper',
    symptom: survey.data.length > 100 &&
      activeFields(currentSpec(survey.table.metadata)).length === 0 && {
        severity: 'note',
        evidence: `The table has ${plural(survey.data.length, 'data file')} and no partition field, so every scan reads every manifest.`,
        fix: addField(survey, time ? `day(${time})` : bucketTerm(survey)),
        effect: 'Filters on that column skip whole manifests and files.',
      },
  };
};

const noSortOrder: Check = (survey) => {
  const { bytes } = totalsOf(survey.data);
  const column = chooseColumn(survey, () => true);
  return {
    check: 'no-sort-order',
    title: 'No sort order',
    threshold: 'Over 1 GiB of data.',
    source: 'Lakekeeper',
    symptom: bytes > 1024 * MIB &&
      column !== undefined &&
      currentSortOrder(survey.table.metadata).fields.length === 0 && {
        severity: 'note',
        evidence: `The table has ${formatBytes(bytes)} of data and no sort order.`,
        fix: thenRewriteAll(survey, [alter(survey, `WRITE ORDERED BY ${column}`)], "strategy => 'sort'"),
        effect: "The files' ranges of that column stop overlapping, so filters on it skip files.",
      },
  };
};

const missingBounds: Check = (survey) => {
  const { metadata } = survey.table;
  const modeOf = metricsModes(metadata.properties, currentSchema(metadata), currentSortOrder(metadata));
  const lacking = survey.columns.filter(
    ({ id, filesWithoutBounds }) => filesWithoutBounds > 0 && sqlColumn(survey, id),
  );
  const filtered = lacking.filter(({ id }) => survey.filtered.has(id));
  const columns = (filtered.length > 0 ? filtered : lacking.filter(({ id }) => typeof modeOf(id) !== 'number')).slice(
    0,
    5,
  );
  return {
    check: 'missing-bounds',
    title: 'Missing bounds',
    threshold: 'A column without bounds that recent queries filtered on, or whose metrics mode records none.',
    source: 'Bergy',
    symptom: columns.length > 0 && {
      severity: filtered.length > 0 ? 'warning' : 'note',
      evidence: columns
        .map(({ name, filesWithoutBounds }) => `${name} has no bounds in ${plural(filesWithoutBounds, 'file')}.`)
        .join(' '),
      fix: thenRewriteAll(survey, [
        // An Avro file has no bounds, whatever the metrics mode.
        ...(writesAvro(metadata.properties) ? [setProperty(survey, 'write.format.default', 'parquet')] : []),
        ...columns.map(({ name }) => setProperty(survey, METRICS_COLUMN_PREFIX + name, 'full')),
      ]),
      effect: 'Filters on those columns can skip files. Manifests grow a little.',
    },
  };
};

export const LAYOUT_CHECKS: readonly Check[] = [
  partitionSkew,
  tooManyPartitions,
  noPartitioning,
  noSortOrder,
  missingBounds,
];
