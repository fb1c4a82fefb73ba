// Finding the spec's fields in the Avro schema that a writer chose.
import {
  type AvroField,
  type AvroObjectSchema,
  type AvroRecord,
  type AvroSchema,
  isUnion,
} from '../formats/avro/schema';
import { BergyError } from '../spec/errors';
import type { NestedField } from '../spec/types';

/** A type's definition, without the union that makes it optional. */
export function definitionOf(schema: AvroSchema | undefined): AvroObjectSchema {
  if (schema === undefined) return { type: 'null' };
  if (isUnion(schema)) return definitionOf(schema.find((branch) => branch !== 'null'));
  return typeof schema === 'string' ? { type: schema } : schema;
}

export function fieldIdOf(field: AvroField): number | undefined {
  const id: unknown = field['field-id'];
  return id === undefined || id === null ? undefined : Number(id);
}

/** One record type of a file. Its getters take the spec's names, and find fields by id wherever the file has ids. */
export class Layout {
  private readonly fields = new Map<string, AvroField>();
  private readonly written: readonly AvroField[];

  constructor(schema: AvroSchema | undefined, wanted: readonly NestedField[]) {
    const { items } = definitionOf(schema);
    const written = (this.written = definitionOf(items ?? schema).fields ?? []);
    for (const { id, name } of wanted) {
      const olderName = name.replace('_files_count', '_data_files_count');
      const field =
        written.find((each) => fieldIdOf(each) === id) ??
        written.find((each) => fieldIdOf(each) === undefined && (each.name === name || each.name === olderName));
      if (field) this.fields.set(name, field);
    }
  }

  typeOf(name: string): AvroSchema | undefined {
    return this.fields.get(name)?.type;
  }

  /** Among the record's fields, or -1. */
  positionOf(name: string): number {
    return this.written.indexOf(this.fields.get(name)!);
  }

  /** Undefined for null, and for a field that the file lacks. */
  get<T>(record: AvroRecord, name: string): T | undefined {
    const field = this.fields.get(name);
    return field && ((record[field.name] ?? undefined) as T | undefined);
  }

  /** Does nothing for a field that the file lacks. */
  set(record: AvroRecord, name: string, value: unknown): void {
    const field = this.fields.get(name);
    if (field) record[field.name] = value;
  }

  require<T>(record: AvroRecord, name: string): T {
    const value = this.get<T>(record, name);
    if (value === undefined) throw new BergyError('CORRUPT', `a record has no ${name}`);
    return value;
  }

  /** Writers disagree on whether some fields are an `int` or a `long`. */
  number(record: AvroRecord, name: string): number | undefined {
    const value = this.get<number | bigint>(record, name);
    return value === undefined ? undefined : Number(value);
  }

  bigint(record: AvroRecord, name: string): bigint | undefined {
    const value = this.get<number | bigint>(record, name);
    return value === undefined ? undefined : BigInt(value);
  }

  /** The word that a stored code stands for. An absent field is code 0. */
  code<Word>(record: AvroRecord, name: string, words: readonly Word[]): Word {
    const code = this.number(record, name) ?? 0;
    if (words[code] === undefined) throw new BergyError('CORRUPT', `a record has the ${name} ${code}`);
    return words[code];
  }
}
