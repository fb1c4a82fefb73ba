// Whether a node's file is there and opens.
import { readMetadata } from '../../catalog/metadata-file';
import { readAvro } from '../../formats/avro/container';
import { footerSize } from '../../formats/parquet/read-footer';
import { damaged } from '../../formats/bytes/damage';
import { METRICS_FIELDS } from '../../manifest/fields';
import type { Job } from '../../runtime/job';
import type { ErrorData, TableFileRef } from '../api/common';
import { faultOf } from '../faults';
import type { Subject } from '../subject';

const TRAILER_BYTES = 8;

async function probe(table: Subject, { kind, path }: TableFileRef, job: Job): Promise<void> {
  const location = table.resolve(path);
  if (kind === 'metadata') {
    if (path !== table.metadataLocation) await readMetadata(table.io, path, job);
  } else if (kind === 'manifest' || kind === 'manifest-list') {
    readAvro(await table.io.read(path, job), { location, skipFieldIds: METRICS_FIELDS.map(({ id }) => id) });
  } else {
    const { bytes, length } = await table.io.readTail(path, TRAILER_BYTES, 0, job);
    const isWhole = !/\.parq(uet)?$/i.test(path) || (footerSize(bytes) ?? Infinity) <= length;
    if (!isWhole) throw damaged('Parquet file', 'it does not end with a footer', location);
  }
}

export function checkFile(table: Subject, ref: TableFileRef, job: Job): Promise<ErrorData | undefined> {
  const uncached = { ...job, uncached: true };
  return probe(table, ref, uncached).then(
    () => undefined,
    (error: unknown) => faultOf(error, table.resolve(ref.path)),
  );
}
