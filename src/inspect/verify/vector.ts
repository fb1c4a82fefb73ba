// Checks one deletion vector against its manifest entry and the footer of its file.
import type { Table } from '../../catalog/table';
import { puffinFooterSize, readPuffinFooter } from '../../formats/puffin/container';
import { cardinalityOf } from '../../formats/puffin/roaring';
import type { Job } from '../../runtime/job';
import { readVector } from '../../scan/vectors';
import { formatCount, plural } from '../../spec/amounts';
import type { DataFile } from '../../spec/files';
import type { Report } from './content';

const FOOTER_GUESS = 64 * 1024;

/** Throws if the vector is missing or cannot be decoded. */
export async function verifyVector(table: Table, vector: DataFile, job: Job, report: Report): Promise<void> {
  const { filePath, fileSizeInBytes, recordCount, contentOffset, contentSizeInBytes } = vector;
  const count = cardinalityOf(await readVector(table.io, vector, job));
  if (count !== recordCount) {
    report(
      'count',
      `The manifest records ${plural(recordCount, 'position')}, and the vector has ${formatCount(count)}.`,
    );
  }
  let { bytes } = await table.io.readTail(filePath, FOOTER_GUESS, fileSizeInBytes, job);
  const footerSize = puffinFooterSize(bytes);
  // Delta Lake's vectors have no Puffin file around them.
  if (footerSize === undefined) return;
  if (footerSize > bytes.length) ({ bytes } = await table.io.readTail(filePath, footerSize, fileSizeInBytes, job));
  const { blobs } = readPuffinFooter(bytes, filePath);
  if (!blobs.some(({ offset, length }) => offset === contentOffset && length === contentSizeInBytes)) {
    report(
      'size',
      `The manifest places a vector at byte ${contentOffset}, and the footer has no blob of that size there.`,
    );
  }
}
