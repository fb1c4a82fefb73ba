// Where a writer's Avro schema keeps each field of a manifest entry.
import type { AvroGroup, AvroNode } from '../formats/avro/fields';
import { rootOf } from '../formats/avro/packed';
import type { AvroSchema } from '../formats/avro/schema';
import { BergyError } from '../spec/errors';
import { dataFileFields, manifestEntryFields, structOf } from './fields';
import { Layout } from './layout';

/** A map by field id. The spec stores it as key-value records. A few writers use Avro's own map, with the ids as text. */
export interface MetricField {
  readonly map: AvroGroup;
  readonly key: AvroNode;
  readonly value: AvroNode;
}

type Field = AvroNode | undefined;

function childrenOf(node: Field): readonly AvroNode[] {
  return node?.kind === 'struct' ? node.children : [];
}

function metricField(map: Field): MetricField | undefined {
  if (!map || (map.kind === 'leaf' && map.avro === 'null')) return undefined;
  const pair = map.kind === 'map' ? map.children : map.kind === 'list' ? childrenOf(map.children[0]) : [];
  const [key, value] = ['key', 'value'].map((name) => pair.find((each) => each.name === name));
  if (map.kind === 'leaf' || !key || !value) throw new BergyError('CORRUPT', `the field ${map.name} is no map`);
  return { map, key, value };
}

export class EntryFields {
  readonly status: Field;
  readonly snapshotId: Field;
  readonly sequenceNumber: Field;
  readonly fileSequenceNumber: Field;
  readonly content: Field;
  readonly filePath: Field;
  readonly fileFormat: Field;
  readonly partitionSchema: AvroSchema | undefined;
  readonly partition: readonly AvroNode[];
  readonly recordCount: Field;
  readonly fileSizeInBytes: Field;
  readonly columnSizes: MetricField | undefined;
  readonly valueCounts: MetricField | undefined;
  readonly nullValueCounts: MetricField | undefined;
  readonly nanValueCounts: MetricField | undefined;
  readonly lowerBounds: MetricField | undefined;
  readonly upperBounds: MetricField | undefined;
  readonly keyMetadata: Field;
  readonly splitOffsets: Field;
  readonly equalityIds: Field;
  readonly sortOrderId: Field;
  readonly firstRowId: Field;
  readonly referencedDataFile: Field;
  readonly contentOffset: Field;
  readonly contentSizeInBytes: Field;

  private static readonly known = new WeakMap<AvroGroup, EntryFields>();

  static of(schemaText: string): EntryFields {
    const root = rootOf(schemaText);
    let fields = this.known.get(root);
    if (!fields) this.known.set(root, (fields = new EntryFields(JSON.parse(schemaText) as AvroSchema, root)));
    return fields;
  }

  private constructor(schema: AvroSchema, root: AvroGroup) {
    const entry = new Layout(schema, manifestEntryFields(3, []));
    const file = new Layout(entry.typeOf('data_file'), dataFileFields(3, structOf([])));
    const ofEntry = (name: string): Field => root.children[entry.positionOf(name)];
    const ofFile = (name: string): Field => childrenOf(ofEntry('data_file'))[file.positionOf(name)];
    this.status = ofEntry('status');
    this.snapshotId = ofEntry('snapshot_id');
    this.sequenceNumber = ofEntry('sequence_number');
    this.fileSequenceNumber = ofEntry('file_sequence_number');
    this.content = ofFile('content');
    this.filePath = ofFile('file_path');
    this.fileFormat = ofFile('file_format');
    this.partitionSchema = file.typeOf('partition');
    this.partition = childrenOf(ofFile('partition'));
    this.recordCount = ofFile('record_count');
    this.fileSizeInBytes = ofFile('file_size_in_bytes');
    this.columnSizes = metricField(ofFile('column_sizes'));
    this.valueCounts = metricField(ofFile('value_counts'));
    this.nullValueCounts = metricField(ofFile('null_value_counts'));
    this.nanValueCounts = metricField(ofFile('nan_value_counts'));
    this.lowerBounds = metricField(ofFile('lower_bounds'));
    this.upperBounds = metricField(ofFile('upper_bounds'));
    this.keyMetadata = ofFile('key_metadata');
    this.splitOffsets = ofFile('split_offsets');
    this.equalityIds = ofFile('equality_ids');
    this.sortOrderId = ofFile('sort_order_id');
    this.firstRowId = ofFile('first_row_id');
    this.referencedDataFile = ofFile('referenced_data_file');
    this.contentOffset = ofFile('content_offset');
    this.contentSizeInBytes = ofFile('content_size_in_bytes');
  }
}
