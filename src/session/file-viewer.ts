// The inspector's calls about one file. The last few files stay open, so that paging decodes nothing twice.
import type { FileRef, LooseFileRef } from '../inspect/api/common';
import type { LinePage } from '../inspect/api/files';
import { metadataLines } from '../inspect/decode/metadata';
import { openLooseFile, openTableFile, type OpenedFile } from '../inspect/decode/open';
import { Recent } from '../inspect/recent';
import { pageOf } from '../inspect/subject';
import type { Job } from '../runtime/job';
import { BergyError } from '../spec/errors';
import { stringifyJson } from '../spec/json';
import type { Inspector } from './inspect-api';
import type { Subjects } from './subjects';

export type WithJob = <T>(runId: number | undefined, work: (job: Job) => Promise<T>) => Promise<T>;

type FileCalls = Pick<Inspector, 'decode' | 'records' | 'lines' | 'fileRows' | 'bytes' | 'openFile'>;

function lacking({ decoded: { error, location } }: OpenedFile, what: string): never {
  throw error
    ? new BergyError(error.code, error.message, error)
    : new BergyError('UNSUPPORTED', `${location} has no ${what}.`, { location });
}

export function fileViewer(subjects: Subjects, withJob: WithJob): FileCalls {
  const loose = new Recent<number, Uint8Array>(8);
  const opened = new Recent<string, OpenedFile>(4);
  const linePages = new Recent<string, LinePage>(2);
  let lastLooseId = 0;

  function looseBytes({ looseId, path }: LooseFileRef): Uint8Array {
    const bytes = loose.get(looseId);
    if (bytes) return bytes;
    throw new BergyError('NOT_FOUND', `${path} is no longer open.`, { hint: 'Drop the file again.' });
  }

  async function openAfresh(file: FileRef, job: Job): Promise<OpenedFile> {
    return 'looseId' in file
      ? openLooseFile(file.path, looseBytes(file))
      : openTableFile(await subjects.load(file.table, job), file, job);
  }

  const open = (file: FileRef, job: Job): Promise<OpenedFile> =>
    opened.load(stringifyJson(file), () => openAfresh(file, job));

  return {
    // Afresh, so that a failed request can be tried again.
    decode: (file) =>
      withJob(undefined, async (job) => opened.set(stringifyJson(file), await openAfresh(file, job)).decoded),

    records: (file, range) =>
      withJob(undefined, async (job) => {
        const found = await open(file, job);
        const record = found.record ?? lacking(found, 'records');
        return pageOf(Array.from({ length: found.decoded.records!.count }), range, (_, index) => record(index));
      }),

    lines: (file, options, range) =>
      withJob(undefined, async (job) => {
        const all = await linePages.load(stringifyJson([file, options]), async () => {
          const found = await open(file, job);
          const table = 'looseId' in file ? undefined : await subjects.load(file.table, job);
          return metadataLines(found.document ?? lacking(found, 'lines'), table, options, job);
        });
        return { ...all, ...pageOf(all.items, range, (line) => line) };
      }),

    fileRows: (file, range) =>
      withJob(undefined, async (job) => {
        const found = await open(file, job);
        return (found.rows ?? lacking(found, 'rows'))(range, job);
      }),

    bytes: (file) =>
      withJob(undefined, async (job) =>
        'looseId' in file ? looseBytes(file).slice() : (await subjects.load(file.table, job)).io.read(file.path, job),
      ),

    async openFile(name, bytes) {
      loose.set(++lastLooseId, bytes);
      return { looseId: lastLooseId, path: name };
    },
  };
}
