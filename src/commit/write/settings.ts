// The table properties that shape new files.
import { DATA_FILE_SIZE, DELETE_FILE_SIZE, numberProperty, targetSize } from '../../catalog/properties';
import type { WriteProperties } from '../../formats/format';
import { FORMATS } from '../../formats/registry';
import { BergyError } from '../../spec/errors';
import type { FileContent, FileFormat } from '../../spec/files';
import type { Properties } from '../../spec/model';

export interface WriteSettings {
  readonly format: FileFormat;
  readonly blockSize: number;
  readonly targetFileSize: number;
  /** For the format to read its own settings from. */
  readonly properties: WriteProperties;
}

function writeProperties(table: Properties, content: FileContent, uuid: string): WriteProperties {
  const keyOf = (name: string): string =>
    content !== 'data' && table.has(`write.delete.${name}`) ? `write.delete.${name}` : `write.${name}`;
  return {
    content,
    uuid,
    text: (name) => table.get(keyOf(name)),
    size: (name, fallback) => numberProperty(table, keyOf(name), fallback) || fallback,
    choice(name, fallback, choices, what) {
      const text = table.get(keyOf(name)) ?? fallback;
      const chosen = choices.get(text.toLowerCase());
      if (chosen !== undefined) return chosen;
      throw new BergyError('UNSUPPORTED', `Bergy does not write ${what} ${text}.`, {
        hint: `Set the table property ${keyOf(name)} to one of ${[...choices.keys()].join(', ')}.`,
      });
    },
  };
}

/** A delete file's setting falls back on that of data files, but for its target size. */
export function writeSettings(table: Properties, content: FileContent, uuid: string): WriteSettings {
  const properties = writeProperties(table, content, uuid);
  const formats = new Map(FORMATS.map((each) => [each.name.toLowerCase(), each]));
  const { name, blockSize } = properties.choice('format.default', 'parquet', formats, 'the file format');
  const [blockProperty, usualBlockSize] = blockSize;
  return {
    format: name,
    blockSize: blockProperty ? properties.size(blockProperty, usualBlockSize) : usualBlockSize,
    targetFileSize: targetSize(table, content === 'data' ? DATA_FILE_SIZE : DELETE_FILE_SIZE),
    properties,
  };
}
