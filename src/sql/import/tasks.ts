// What workers do with the chunks of a text file. The parsers load on first need.
import { buffersOf, type Batch } from '../../formats/columns/batch';
import type { Layout } from '../../formats/csv/layout';
import type { Chunk } from '../../formats/text/chunks';
import type { Profile } from '../../formats/text/profile';
import type { Question } from '../../formats/text/question';
import type { Task } from '../../runtime/task';
import type { Reading } from './infer';
import type { ReadOptions } from './options';

export interface ChunkInput {
  readonly chunk: Chunk;
  /** Absent for JSON. */
  readonly layout?: Layout;
  readonly options: ReadOptions;
}

export interface Surveyed {
  /** Its members are the columns. */
  readonly profile: Profile;
  readonly rowCount: number;
  readonly questions: readonly Question[];
}

interface Parser {
  survey(input: ChunkInput): Surveyed;
  convert(input: ChunkInput, readings: readonly Reading[]): Batch;
}

function parserFor({ layout }: ChunkInput): Promise<Parser> {
  return layout ? import('./csv-chunk') : import('./json-chunk');
}

export const surveyChunkTask: Task<ChunkInput, Surveyed> = {
  name: 'survey-chunk',
  run: async (input) => (await parserFor(input)).survey(input),
};

export const convertChunkTask: Task<ChunkInput & { readonly readings: readonly Reading[] }, Batch> = {
  name: 'convert-chunk',
  run: async (input) => (await parserFor(input)).convert(input, input.readings),
  transfers: buffersOf,
};
