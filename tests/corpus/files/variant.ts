import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Variant } from '../../../src/formats/variant/model';
import { decodeVariant } from '../../../src/formats/variant/read';
import { encodeVariant } from '../../../src/formats/variant/write';
import { encoderOf } from '../../../src/inspect/encode';
import { addFile, field, memoryTable, readRows } from '../../support/data-files';
import type { Kind } from './kind';

const toJson = encoderOf({ kind: 'variant' });
const reader = (folder: string) => (name: string) => new Uint8Array(readFileSync(path.join(folder, name)));

/** The dictionary spells floats and times in its own ways, so these are compared by what they mean. */
function meaning(name: string, json: any) {
  if (name === 'primitive_float') return Math.fround(json);
  if (name === 'primitive_time') return json.replace(/:(\d{6})$/, '.$1');
  if (name === 'primitive_timestamp') return Date.parse(json);
  return name === 'primitive_timestampntz' ? Date.parse(`${json}Z`) : json;
}

export const variant: Kind = (folder) => {
  const read = reader(folder);
  const dictionary = JSON.parse(
    readFileSync(path.join(folder, 'data_dictionary.json'), 'utf8').replace(/,\s*}\s*$/, '}'),
  );
  const names = readdirSync(folder).flatMap((file) => /^(.*)\.value$/.exec(file)?.[1] ?? []);
  return names.map((name) => ({
    name,
    check() {
      const stored: Variant = [read(`${name}.metadata`), read(`${name}.value`)];
      // The dictionary leaves a few files out. Those must still decode, and survive encoding.
      if (name in dictionary) assert.deepEqual(meaning(name, toJson(stored)), meaning(name, dictionary[name]));
      assert.deepEqual(toJson(encodeVariant(decodeVariant(stored))), toJson(stored));
    },
  }));
};

/** The metadata ends where its last offset says, and the value follows. */
function split(bytes: Uint8Array): Variant {
  const size = (bytes[0] >> 6) + 1;
  const number = (index: number) => Buffer.from(bytes).readUIntLE(1 + index * size, size);
  const end = 1 + (number(0) + 2) * size + number(number(0) + 1);
  return [bytes.subarray(0, end), bytes.subarray(end)];
}

/** Bergy's encoding is the same for equal values, and keeps their types and all their digits. */
const canonical = (value: unknown) => value && encodeVariant(decodeVariant(value as Variant));

export const shreddedVariant: Kind = (folder) => {
  const read = reader(folder);
  const cases = JSON.parse(readFileSync(path.join(folder, 'cases.json'), 'utf8')).filter(
    (each: any) => each.parquet_file,
  );
  return cases.map(({ parquet_file: name, variant_file, variant_files = [variant_file], error_message }: any) => ({
    name,
    async check() {
      const table = memoryTable([field(1, 'id', 'int'), field(2, 'var', 'variant')], {
        properties: { 'format-version': '3' },
      });
      const file = await addFile(table, name, read(name));
      const reading = readRows(table, [file]);
      if (error_message) return assert.rejects(reading, { code: 'CORRUPT', location: file.filePath });
      assert.deepEqual(
        (await reading).map(([, value]) => canonical(value)),
        variant_files.map((each: string | null) => each && canonical(split(read(each)))),
      );
    },
  }));
};
