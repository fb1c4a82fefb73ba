// Manifest lists and manifests as they are stored, field by field.
import { fileNameOf } from '../../catalog/versions';
import type { AvroFile } from '../../formats/avro/container';
import type { AvroField, AvroRecord, AvroSchema } from '../../formats/avro/schema';
import {
  dataFileFields,
  ENTRY_STATUSES,
  FILE_CONTENTS,
  MANIFEST_CONTENTS,
  manifestEntryFields,
  manifestFileFields,
} from '../../manifest/fields';
import { definitionOf, fieldIdOf } from '../../manifest/layout';
import { partitionReader } from '../../manifest/partition-values';
import { DELETE_FILE_PATH, DELETE_FILE_POS } from '../../scan/metadata-columns';
import type { ManifestFile } from '../../spec/files';
import { parseJson, stringifyJson } from '../../spec/json';
import type { PartitionSpec } from '../../spec/model';
import { partitionType } from '../../spec/partition';
import { indexSchema, type IndexedField } from '../../spec/schema';
import { toHex } from '../../spec/text';
import { parseTransform, transformName } from '../../spec/transforms';
import { schemaFromJson } from '../../spec/type-json';
import type { Schema, StructType } from '../../spec/types';
import type { FileKind, TableFileRef } from '../api/common';
import type { DecodedField, DecodedRecord } from '../api/files';
import { briefOf } from '../history/lineage';
import { fileRef, type Subject } from '../subject';
import { formatBytes, plural } from '../../spec/amounts';
import { boundText, partitionValueText } from '../wording';
import { explainAvroHeaderKey, MANIFEST_FIELDS } from './explanations';

/** What is known of a file beyond its bytes. A loose file has none of it. */
export interface Surroundings {
  readonly table?: Subject;
  readonly ref?: TableFileRef;
  /** A manifest's row of the manifest list. */
  readonly manifest?: ManifestFile;
}

interface Partitioning {
  readonly spec: PartitionSpec;
  readonly type: StructType;
}

const SPEC_FIELDS = indexSchema({
  fields: [...manifestFileFields(3), ...manifestEntryFields(3, dataFileFields(3, { kind: 'struct', fields: [] }))],
});
const DELETE_COLUMNS = { fields: [DELETE_FILE_PATH, DELETE_FILE_POS] };
const COUNT_MAPS = ['column_sizes', 'value_counts', 'null_value_counts', 'nan_value_counts'];

export function avroKind({ schema }: Pick<AvroFile, 'schema'>): 'manifest-list' | 'manifest' | undefined {
  const names = (definitionOf(schema).fields ?? []).map(({ name }) => name);
  if (names.includes('manifest_path')) return 'manifest-list';
  return names.includes('data_file') && names.includes('status') ? 'manifest' : undefined;
}

export function avroHeader({ metadata }: Pick<AvroFile, 'metadata'>): DecodedField[] {
  return [...metadata].map(([name, value]) => ({ name, value, explanation: explainAvroHeaderKey(name) }));
}

function plainText(value: unknown): string | null {
  if (value === null || value === undefined) return null;
  if (value instanceof Uint8Array) return `0x${toHex(value)}`;
  if (Array.isArray(value)) return value.map(plainText).join(', ');
  return typeof value === 'object' ? stringifyJson(value) : String(value);
}

/** A manifest describes itself in its header. If that is damaged, its values are shown raw. */
function selfDescription({ metadata }: AvroFile): { schema?: Schema; partitioning?: Partitioning } {
  try {
    const schema = schemaFromJson(parseJson(metadata.get('schema') ?? '', 'schema'));
    const written = JSON.parse(metadata.get('partition-spec') ?? '[]') as Record<string, string & number>[];
    const fields = written.map((each, i) => ({
      name: each.name,
      sourceId: each['source-id'],
      fieldId: each['field-id'] ?? 1000 + i,
      transform: parseTransform(each.transform),
    }));
    const spec = { specId: 0, fields };
    return { schema, partitioning: { spec, type: partitionType(spec, schema) } };
  } catch {
    return {};
  }
}

/** Presents the records of one file. */
export class AvroPresenter {
  private readonly own: ReturnType<typeof selfDescription>;

  constructor(
    private readonly file: AvroFile,
    private readonly around: Surroundings,
  ) {
    this.own = selfDescription(file);
  }

  record(index: number): DecodedRecord {
    const record = this.file.records[index];
    const fields = this.fields(this.file.schema, record);
    const inner = (record.data_file ?? record) as AvroRecord;
    const name = fileNameOf(String(inner.file_path ?? inner.manifest_path ?? `Record ${index}`));
    const bytes = formatBytes(Number(inner.file_size_in_bytes ?? inner.manifest_length ?? 0));
    if (inner === record)
      return {
        title: name,
        summary: `${MANIFEST_CONTENTS[Number(record.content ?? 0)] ?? 'unknown'}, ${bytes}`,
        fields,
      };
    const status = ENTRY_STATUSES[Number(record.status)]?.toUpperCase() ?? 'UNKNOWN';
    return { title: `${status} ${name}`, summary: `${plural(Number(inner.record_count), 'row')}, ${bytes}`, fields };
  }

  private fields(schema: AvroSchema, record: AvroRecord, prefix = ''): DecodedField[] {
    return (definitionOf(schema).fields ?? []).map((field) => {
      const id = fieldIdOf(field) ?? SPEC_FIELDS.byName.get(prefix + field.name)?.field.id;
      const name = SPEC_FIELDS.byId.get(id!)?.name ?? field.name;
      const value = record[field.name] ?? null;
      const shown = value === null ? this.absent(name, record) : this.present(name, field, value, record);
      return { name: field.name, explanation: MANIFEST_FIELDS.get(id!), ...shown };
    });
  }

  private absent(name: string, record: AvroRecord): Partial<DecodedField> {
    const { manifest } = this.around;
    if (name === 'snapshot_id') {
      return {
        inherited: true,
        value: manifest?.addedSnapshotId === undefined ? null : this.snapshotText(manifest.addedSnapshotId),
      };
    }
    if (name === 'data_file.first_row_id') return this.firstRowIdOf(record);
    const isSequence = name === 'sequence_number' || name === 'file_sequence_number';
    const inherits =
      isSequence && (ENTRY_STATUSES[Number(record.status)] === 'added' || manifest?.sequenceNumber === 0n);
    return inherits ? { inherited: true, value: plainText(manifest?.sequenceNumber) } : { value: null };
  }

  /** It counts on from the manifest's, over the live files before it that have none either. */
  private firstRowIdOf(file: AvroRecord): Partial<DecodedField> {
    let next = this.around.manifest?.firstRowId;
    for (const { status, data_file } of this.file.records) {
      const each = data_file as AvroRecord;
      if (next === undefined || ENTRY_STATUSES[Number(status)] === 'deleted' || (each.first_row_id ?? null) !== null)
        continue;
      if (each === file) return { inherited: true, value: String(next) };
      next += BigInt(each.record_count as bigint);
    }
    return { value: null };
  }

  private present(name: string, field: AvroField, value: unknown, record: AvroRecord): Partial<DecodedField> {
    const coded = (words: readonly string[]): Partial<DecodedField> => ({
      value: `${String(value)} (${words[Number(value)]?.toUpperCase().replace('-', ' ') ?? 'unknown'})`,
    });
    const short = name.replace(/^data_file\./, '');
    if (COUNT_MAPS.includes(short)) return { children: this.byColumn(value, plainText) };
    switch (short) {
      case 'status':
        return coded(ENTRY_STATUSES);
      case 'content':
        return coded(name === short ? MANIFEST_CONTENTS : FILE_CONTENTS);
      case 'snapshot_id':
      case 'added_snapshot_id':
        return { value: typeof value === 'bigint' ? this.snapshotText(value) : plainText(value) };
      case 'manifest_path':
        return { value: String(value), link: this.link('manifest', String(value)) };
      case 'file_path': {
        const link = this.link(FILE_CONTENTS[Number(record.content ?? 0)] ?? 'data', String(value));
        const offset = record.content_offset ?? null;
        return {
          value: String(value),
          link: link && offset !== null ? { ...link, contentOffset: Number(offset) } : link,
        };
      }
      case 'referenced_data_file':
        return { value: String(value), link: this.link('data', String(value)) };
      case 'data_file':
        return { children: this.fields(field.type, value as AvroRecord, 'data_file.') };
      case 'partition':
        return this.partition(field.type, value as AvroRecord);
      case 'partitions':
        return { children: this.summaries(field.type, value as AvroRecord[], Number(record.partition_spec_id)) };
      case 'lower_bounds':
      case 'upper_bounds':
        return {
          children: this.byColumn(value, (bound, column) =>
            bound instanceof Uint8Array ? boundText(column?.field.type, bound) : plainText(bound),
          ),
        };
      case 'equality_ids':
        return { value: (value as number[]).map((id) => this.columnTitle(Number(id))).join(', ') };
      default:
        return { value: plainText(value) };
    }
  }

  private snapshotText(snapshotId: bigint): string {
    const { table } = this.around;
    return table ? `${snapshotId} (${briefOf(table.metadata, snapshotId).label})` : String(snapshotId);
  }

  private link(kind: FileKind, path: string): TableFileRef | undefined {
    const { table, ref, manifest } = this.around;
    return table && { ...fileRef(table, kind, path, ref?.snapshotId), manifest: manifest?.manifestPath };
  }

  /** The table's newest name and type for the id come first, since bounds are read as promoted. */
  private column(id: number): IndexedField | undefined {
    const { schemas = [], currentSchemaId } = this.around.table?.metadata ?? {};
    const current = schemas.find(({ schemaId }) => schemaId === currentSchemaId);
    for (const schema of [current, this.own.schema, DELETE_COLUMNS, ...schemas.toReversed()]) {
      const found = schema && indexSchema(schema).byId.get(id);
      if (found) return found;
    }
    return undefined;
  }

  private columnTitle(id: number): string {
    return `${this.column(id)?.name ?? 'field'} (${id})`;
  }

  private byColumn(stored: unknown, text: (value: unknown, column?: IndexedField) => string | null): DecodedField[] {
    const pairs = Array.isArray(stored)
      ? (stored as AvroRecord[])
      : Object.entries(stored as AvroRecord).map(([key, value]) => ({ key, value }));
    return pairs.map(({ key, value }) => ({
      name: this.columnTitle(Number(key)),
      value: text(value, this.column(Number(key))),
    }));
  }

  private partitioning(specId: number | undefined): Partitioning | undefined {
    const metadata = this.around.table?.metadata;
    const spec = metadata?.partitionSpecs.find((each) => each.specId === specId);
    return spec ? { spec, type: partitionType(spec, metadata!) } : this.own.partitioning;
  }

  private partition(schema: AvroSchema, record: AvroRecord): Partial<DecodedField> {
    const known = this.partitioning(this.around.manifest?.partitionSpecId);
    if (!known) return { children: Object.entries(record).map(([name, value]) => ({ name, value: plainText(value) })) };
    const values = partitionReader(schema, known.type)(({ name }) => record[name]);
    const children = known.spec.fields.map(({ name, transform, sourceId }, i) => ({
      name,
      value: values[i] === null ? null : partitionValueText(transform, known.type.fields[i].type, values[i]),
      explanation: `The ${transformName(transform)} transform of ${this.columnTitle(sourceId)}.`,
    }));
    return children.length > 0 ? { children } : { value: 'unpartitioned' };
  }

  private summaries(schema: AvroSchema, records: readonly AvroRecord[], specId: number): DecodedField[] {
    const known = this.partitioning(specId);
    return records.map((record, i) => {
      const field = known?.spec.fields.at(i);
      const children = this.fields(definitionOf(schema).items!, record, 'partitions.element.').map((child) => {
        const bound = record[child.name];
        return bound instanceof Uint8Array
          ? { ...child, value: boundText(known?.type.fields.at(i)?.type, bound, field?.transform) }
          : child;
      });
      return { name: field?.name ?? `partition field ${i}`, children };
    });
  }
}
