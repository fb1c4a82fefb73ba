// A table as a zip, whose paths are those of the place where it is to be unpacked.
import { metadataText } from '../catalog/metadata-file';
import type { Table } from '../catalog/table';
import { VERSION_HINT } from '../catalog/versions';
import { BlobSink, checkZipSize, ZipWriter } from '../formats/zip/write';
import type { Job } from '../runtime/job';
import { ahead } from '../scan/ahead';
import { formatBytes } from '../spec/amounts';
import { BergyError } from '../spec/errors';
import { currentSnapshot } from '../spec/metadata';
import { hideUrlSecrets } from '../spec/url-secrets';
import { moveInto } from './table-path/destination';
import { relocateTable, type RelocatedFile } from './table-path/relocate';

const READS_AHEAD = { most: 8, budget: 128 * 2 ** 20, weigh: ({ size = 0 }: RelocatedFile): number => size };

/** The browser holds the zip until it is saved, and the table may be a remote one of any size. */
const MOST_BYTES = 3.5 * 2 ** 30;

const utf8 = new TextEncoder();

function checkBytes(bytes: number): void {
  if (bytes <= MOST_BYTES) return;
  throw new BergyError('LIMIT', `An exported table holds at most ${formatBytes(MOST_BYTES)}.`, {
    hint: 'Compact the table and expire its old snapshots, or copy it with rewrite_table_path.',
  });
}

function checkedRoot(location: string): string {
  const root = location.trim().replace(/\/+$/, '');
  const isFolder = /^([a-z][a-z\d+.-]+:(\/\/[^/]*)?)?(\/[^/\\?#]+)+$/i.test(root) && !/\/\.\.?(\/|$)/.test(root);
  // In `s3://bucket`, the last name is no folder.
  if (isFolder && !/^[^/]*\/\/[^/]*$/.test(root) && hideUrlSecrets(root) === root) return root;
  throw new BergyError('ANALYSIS', `A table cannot be exported for the location '${location}'.`, {
    hint: 'Give the full path of its folder, such as /tmp/warehouse/db/t, file:///C:/lake/t or s3://bucket/db/t.',
  });
}

/** The zip holds one folder, with the location's last name: all snapshots, in Hadoop's layout, as its first version. */
export async function exportTable(table: Table, location: string, job: Job): Promise<{ name: string; zip: Blob }> {
  const root = checkedRoot(location);
  const folder = root.slice(root.lastIndexOf('/') + 1);
  const total = (key: string): number => Number(currentSnapshot(table.metadata)?.summary.get(key)) || 0;
  checkZipSize(total('total-data-files'));
  checkBytes(total('total-files-size'));

  const sink = new BlobSink();
  const zip = new ZipWriter(sink, job.clock.now());
  let copied = 0;
  const fetch = async (file: RelocatedFile): Promise<[RelocatedFile, Uint8Array]> => [
    file,
    file.bytes ?? (await table.io.read(file.source, job)),
  ];
  for await (const [{ kind, target }, bytes] of ahead(
    relocateTable(table, { to: moveInto(table, root) }, job),
    fetch,
    READS_AHEAD,
  )) {
    job.signal.throwIfAborted();
    checkBytes((copied += bytes.length));
    // PyIceberg takes the hint for the name of a file that is not compressed.
    if (kind === 'metadata')
      await zip.add(`${folder}/metadata/v1.metadata.json`, utf8.encode(await metadataText(bytes, target)));
    else await zip.add(folder + target.slice(root.length), bytes);
  }
  await zip.add(`${folder}/metadata/${VERSION_HINT}`, utf8.encode('1'));
  await zip.finish();
  return { name: `${folder}.zip`, zip: sink.blob() };
}
