// A text file is read twice: once to learn its types from every value, and once for its rows.
import type { Batch } from '../../formats/columns/batch';
import { findDialect, findLayout, type Layout } from '../../formats/csv/layout';
import { lastRecordEnd, type Dialect } from '../../formats/csv/records';
import { jsonCutter } from '../../formats/json/records';
import { readBlocks } from '../../formats/text/blocks';
import { readChunks, type Cutter, type Decoding } from '../../formats/text/chunks';
import { emptyProfile, HAS, mergeProfile, MOST_COLUMNS, type Profile } from '../../formats/text/profile';
import type { Question } from '../../formats/text/question';
import { startWork, type Job } from '../../runtime/job';
import { ahead } from '../../scan/ahead';
import { formatCount } from '../../spec/amounts';
import { BergyError } from '../../spec/errors';
import { converter } from './convert';
import type { FileRequest, FileTable } from './file-table';
import { inferColumns, membersOf, type Found } from './infer';
import { convertChunkTask, surveyChunkTask, type ChunkInput, type Surveyed } from './tasks';

/** A column with neither a name nor a value is only a separator too many. */
function columnsOf(profile: Profile, layout?: Layout): Found[] {
  const all = membersOf(profile);
  if (!layout) return all;
  return all
    .map((found, i) => ({ ...found, name: layout.names[i] }))
    .filter(({ name, profile }) => name !== '' || profile.has & (HAS.value | HAS.missingMark));
}

export async function openText(format: 'csv' | 'json', request: FileRequest, job: Job): Promise<FileTable> {
  const { source, options, types, topOnly } = request;
  const decoding: Decoding = { encoding: options.encoding };
  let dialect: Dialect | undefined;
  let layout: Layout | undefined;
  let isWhole = false;

  async function* inputs(label: string, job: Job): AsyncGenerator<ChunkInput> {
    const cutCsv: Cutter = (pending) => ({
      end: lastRecordEnd(pending, (dialect ??= findDialect(pending.text, options))),
    });
    const blocks = readBlocks(source, job, startWork(job, label, source.size));
    for await (const chunk of readChunks(blocks, decoding, format === 'csv' ? cutCsv : jsonCutter())) {
      job.signal.throwIfAborted();
      if (dialect) layout ??= findLayout(chunk.text, dialect, options);
      isWhole = chunk.last;
      yield { chunk, layout, options };
      if (topOnly && chunk.bounds?.length !== 0) return;
    }
  }

  const lookahead = { most: 2 * job.codecs.parallelism };
  const profile = emptyProfile();
  const ofRows: Question[] = [];
  let rowCount = 0;
  const survey = (input: ChunkInput): Promise<Surveyed> =>
    job.codecs.run(surveyChunkTask, input, { signal: job.signal });
  for await (const part of ahead(inputs('Checking every value', job), survey, lookahead)) {
    mergeProfile(profile, part.profile);
    ofRows.push(...part.questions);
    rowCount += part.rowCount;
    if ((profile.members?.size ?? 0) > MOST_COLUMNS) {
      const hint = 'Export it with a row for each record.';
      throw new BergyError('LIMIT', `The file has more than ${formatCount(MOST_COLUMNS)} columns.`, { hint });
    }
  }
  const columns = columnsOf(profile, layout);
  if (columns.length === 0)
    throw new BergyError('CORRUPT', 'The file is empty.', { hint: 'Export it again: it has no record with a key.' });

  const { readings, questions, notes } = inferColumns(columns, { ...options, delimiter: dialect?.delimiter }, types);
  for (const reading of readings) if (!reading.parts) converter(reading);
  const asked = [decoding.question ?? [], layout?.questions ?? [], ofRows, questions].flat();
  return {
    format,
    found: { encoding: decoding.encoding ?? 'utf-8', ...(dialect && { delimiter: dialect.delimiter }) },
    fields: readings.map(({ name, type }) => ({ name, type })),
    rowCount: isWhole ? rowCount : undefined,
    questions: asked.filter(({ option }, i) => asked.findIndex((each) => each.option === option) === i),
    notes: [...(layout?.notes ?? []), ...notes],
    read(indexes, job) {
      const wanted = indexes.map((index) => readings[index]);
      const convert = (input: ChunkInput): Promise<Batch> =>
        job.codecs.run(convertChunkTask, { ...input, readings: wanted }, { signal: job.signal });
      return ahead(inputs('Reading rows', job), convert, lookahead);
    },
  };
}
