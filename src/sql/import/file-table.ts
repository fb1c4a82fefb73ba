import type { DataType, Field } from '../../exec/types';
import type { Batch } from '../../formats/columns/batch';
import type { ByteSource } from '../../formats/text/blocks';
import type { ImportPreview } from '../../inspect/api/import';
import type { Job } from '../../runtime/job';
import type { ReadOptions } from './options';

export interface FileRequest {
  readonly source: ByteSource;
  readonly options: ReadOptions;
  readonly types: ReadonlyMap<string, DataType>;
  /** Only the top of the file is to be read. */
  readonly topOnly: boolean;
}

/** A file, seen as a table. */
export interface FileTable extends Pick<ImportPreview, 'format' | 'found' | 'rowCount' | 'questions' | 'notes'> {
  readonly fields: readonly Field[];
  /** `columns` are indexes of `fields`. */
  read(columns: readonly number[], job: Job): AsyncIterable<Batch>;
}
