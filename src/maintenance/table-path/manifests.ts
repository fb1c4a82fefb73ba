// Changes the paths in a manifest or a manifest list, record by record. The writer's schema and header stay, and so
// does all that entries leave to be inherited: snapshot ids, sequence numbers and row ids.
import { readAvro, writeAvro } from '../../formats/avro/container';
import type { AvroRecord, AvroSchema } from '../../formats/avro/schema';
import { decodeUtf8, encodeUtf8 } from '../../formats/bytes/utf8';
import { dataFileFields, manifestEntryFields, manifestFileFields, structOf } from '../../manifest/fields';
import { Layout } from '../../manifest/layout';
import type { Job } from '../../runtime/job';
import { DELETE_FILE_PATH } from '../../scan/metadata-columns';
import { uuidToBytes } from '../../spec/text';
import { compareBytes } from '../../spec/values';
import type { DeleteLayout } from './deletes';
import type { Destination } from './destination';

export interface Moves {
  readonly to: Destination;
  /** By new path. */
  readonly deletes: ReadonlyMap<string, DeleteLayout>;
  readonly manifestLengths: ReadonlyMap<string, number>;
}

type Edit = (record: AvroRecord) => void;

function editRecords(bytes: Uint8Array, location: string, editFor: (schema: AvroSchema) => Edit, job: Job): Uint8Array {
  const { schema, records, metadata } = readAvro(bytes, { location });
  records.forEach(editFor(schema));
  const header = [...metadata].filter(([key]) => !key.startsWith('avro.'));
  return writeAvro(schema, records, { metadata: header, sync: uuidToBytes(job.ids.uuid()) });
}

/** Bounds that name one data file move with it. Any others would no longer hold. */
function movePathBounds(file: Layout, record: AvroRecord, to: Destination): void {
  const names = ['lower_bounds', 'upper_bounds'];
  const maps = names.map((name) => file.get<unknown>(record, name));
  const pairs = maps.map((map) => (Array.isArray(map) ? (map as { key: number; value: Uint8Array }[]) : undefined));
  const [lower, upper] = pairs.map((each) => each?.find(({ key }) => Number(key) === DELETE_FILE_PATH.id)?.value);
  const isOne = lower && upper && compareBytes(lower, upper) === 0;
  const moved = isOne ? [{ key: DELETE_FILE_PATH.id, value: encodeUtf8(to.file(decodeUtf8(lower))) }] : [];
  for (const [i, name] of names.entries()) {
    file.set(
      record,
      name,
      pairs[i]?.flatMap((pair) => (Number(pair.key) === DELETE_FILE_PATH.id ? moved : pair)) ?? null,
    );
  }
}

export function moveManifest(bytes: Uint8Array, location: string, { to, deletes }: Moves, job: Job): Uint8Array {
  const editFor = (schema: AvroSchema): Edit => {
    const entry = new Layout(schema, manifestEntryFields(3, []));
    const file = new Layout(entry.typeOf('data_file'), dataFileFields(3, structOf([])));
    return (each) => {
      const record = entry.require<AvroRecord>(each, 'data_file');
      const path = to.file(file.require(record, 'file_path'));
      file.set(record, 'file_path', path);
      const referenced = file.get<string>(record, 'referenced_data_file');
      if (referenced !== undefined) file.set(record, 'referenced_data_file', to.file(referenced));
      if (file.number(record, 'content') === 1) movePathBounds(file, record, to);
      const layout = deletes.get(path);
      if (!layout) return;
      file.set(record, 'file_size_in_bytes', layout.size);
      file.set(record, 'split_offsets', layout.splitOffsets ?? null);
      const offset = file.number(record, 'content_offset');
      if (offset !== undefined) file.set(record, 'content_offset', layout.offsets?.get(offset) ?? offset);
    };
  };
  return editRecords(bytes, location, editFor, job);
}

export function moveManifestList(
  bytes: Uint8Array,
  location: string,
  { to, manifestLengths }: Moves,
  job: Job,
): Uint8Array {
  const editFor = (schema: AvroSchema): Edit => {
    const list = new Layout(schema, manifestFileFields(3));
    return (record) => {
      const path = to.file(list.require(record, 'manifest_path'));
      list.set(record, 'manifest_path', path);
      list.set(record, 'manifest_length', manifestLengths.get(path));
    };
  };
  return editRecords(bytes, location, editFor, job);
}
