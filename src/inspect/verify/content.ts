// Checks one data or delete file against its manifest entry, by reading all of it.
import type { Table } from '../../catalog/table';
import { columnOf, rowsOf } from '../../formats/columns/batch';
import { mergeSummaries, summarize, type ColumnSummary } from '../../formats/columns/summary';
import { openDataFile, rowCountOf } from '../../formats/data-file';
import type { Job } from '../../runtime/job';
import { dataFileContext } from '../../scan/constants';
import { DELETE_FILE_PATH, DELETE_FILE_POS } from '../../scan/metadata-columns';
import { fieldsTo, FileProjector } from '../../scan/project';
import { comparator } from '../../spec/compare';
import { type DataFile, isVector } from '../../spec/files';
import { createNameMapping } from '../../spec/name-mapping';
import { indexSchema, type IndexedField } from '../../spec/schema';
import { fromBytes } from '../../spec/single-value';
import { isPrimitive, isUnordered, type PrimitiveType, type Schema } from '../../spec/types';
import type { Problem } from '../api/analysis';
import { asOptional, storedRows } from '../decode/rows';
import { accessorOf } from '../diff/keys';
import { formatCount, plural } from '../../spec/amounts';
import { valueText } from '../wording';
import { verifyVector } from './vector';

export type Report = (kind: Problem['kind'], detail: string) => void;

const POSITION_SCHEMA: Schema = { schemaId: 0, fields: [DELETE_FILE_PATH, DELETE_FILE_POS], identifierFieldIds: [] };
const ROWS_AT_ONCE = 500_000;

function checkColumn(
  file: DataFile,
  { field, name, parent }: IndexedField,
  rows: number,
  actual: ColumnSummary,
  report: Report,
): void {
  const type = field.type as PrimitiveType;
  const counts = [
    ['value', file.valueCounts, rows],
    ['null', file.nullValueCounts, actual.nullCount],
    ['NaN', file.nanValueCounts, actual.nanCount],
  ] as const;
  // Writers differ on whether the rows in which an enclosing struct is null count.
  for (const [noun, recorded, count] of parent ? counts.slice(2) : counts) {
    const claimed = recorded?.get(field.id) ?? count;
    if (claimed !== count)
      report(
        'count',
        `The manifest counts ${plural(claimed, noun)} in ${name}, and the file has ${formatCount(count)}.`,
      );
  }
  // Writers disagree on the order of UUIDs.
  if (isUnordered(type) || type.kind === 'uuid') return;
  const sides = [
    ['lower', file.lowerBounds, actual.lower, 1],
    ['upper', file.upperBounds, actual.upper, -1],
  ] as const;
  for (const [side, recorded, value, sign] of sides) {
    const bytes = recorded?.get(field.id);
    if (!bytes || value === undefined) continue;
    const bound = fromBytes(type, bytes);
    if (bound === undefined) report('bounds', `The ${side} bound of ${name} is not a ${type.kind}.`);
    else if (bound !== value && !Number.isNaN(bound) && sign * comparator(type)(bound, value) > 0) {
      report(
        'bounds',
        `The ${side} bound of ${name} is ${valueText(type, bound)}, but the file has ${valueText(type, value)}.`,
      );
    }
  }
}

/** Throws if the file is missing or cannot be decoded. */
export async function verifyContent(
  table: Table,
  tableSchema: Schema,
  file: DataFile,
  job: Job,
  report: Report,
): Promise<void> {
  const { length } = await table.io.readTail(file.filePath, 1, file.fileSizeInBytes, job);
  if (length !== file.fileSizeInBytes) {
    report(
      'size',
      `The manifest records ${plural(file.fileSizeInBytes, 'byte')}, and the file has ${formatCount(length)}.`,
    );
  }
  if (isVector(file)) return verifyVector(table, file, job, report);
  const opened = await openDataFile(table.io, file, job);
  const rows = await rowCountOf(opened);
  // A file that was imported without being read records -1.
  if (file.recordCount >= 0 && rows !== file.recordCount) {
    report('count', `The manifest records ${plural(file.recordCount, 'row')}, and the file has ${formatCount(rows)}.`);
  }

  const isPositions = file.content === 'position-deletes';
  const schema = isPositions ? POSITION_SCHEMA : tableSchema;
  const context = isPositions
    ? { location: file.filePath, mapping: createNameMapping(schema) }
    : dataFileContext(table.metadata, schema, file);
  const projector = new FileProjector(opened.stored, context);
  const stored = [...indexSchema(schema).byId.values()].filter(
    (each) => isPrimitive(each.field.type) && !each.repeated && projector.leafAt(fieldsTo(each)),
  );
  const summaries = stored.map((): ColumnSummary[] => []);
  for (let offset = 0; offset < rows; offset += ROWS_AT_ONCE) {
    for await (const batch of storedRows(
      opened,
      projector,
      schema.fields.map(asOptional),
      { offset, limit: ROWS_AT_ONCE },
      job,
    )) {
      const whole = stored.some(({ parent }) => parent) ? rowsOf(batch) : [];
      for (const [i, each] of stored.entries()) {
        const column = each.parent
          ? columnOf(whole.map(accessorOf(schema, each)))
          : batch.columns[schema.fields.indexOf(each.field)];
        summaries[i].push(summarize(column, each.field.type as PrimitiveType));
      }
    }
  }
  stored.forEach((each, i) =>
    checkColumn(file, each, rows, mergeSummaries(summaries[i], each.field.type as PrimitiveType), report),
  );
}
