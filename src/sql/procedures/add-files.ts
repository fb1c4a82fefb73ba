import { formatNamed } from '../../formats/registry';
import { folderTable } from '../../maintenance/import/discover';
import { booleanProperty } from '../../catalog/properties';
import { checkWritable } from '../../commit/guards';
import { LONG, STRING } from '../../exec/types';
import { adopt, adoptionPreview, checkNoDuplicates } from '../../maintenance/import/adopt';
import { importedFiles } from '../../maintenance/import/files';
import { BergyError } from '../../spec/errors';
import type { FileFormat } from '../../spec/files';
import { partitionKey } from '../../spec/partition';
import { hideUrlSecrets } from '../../spec/url-secrets';
import type { HiveTarget } from '../../commit/hive';
import { rowsResult } from '../result';
import { changeTable } from '../tables';
import { boolean, existingTable, optional, type Parameter, positiveInt, procedure, textMap } from './define';
import { hiveTable } from './hive-source';

interface Folder {
  readonly format: FileFormat;
  readonly location: string;
  readonly written: string;
}

/** A Hive table, or a path as in `` `parquet`.`s3://bucket/folder` ``. */
const source: Parameter<HiveTarget | Folder> = {
  type: STRING,
  read(value, context) {
    const written = value as string;
    const [, , name = '', path] = /^\s*(`?)(\w+)\1\s*\.\s*`((?:[^`]|``)+)`\s*$/i.exec(written) ?? [];
    const format = formatNamed(name);
    if (!format) return hiveTable.read(value, context);
    if (hideUrlSecrets(path) !== path) {
      throw new BergyError('UNSUPPORTED', `The table would store ${path} with its secret.`, {
        hint: 'Copy the rows instead, with INSERT INTO … SELECT * FROM read_file(…).',
      });
    }
    return { format, location: path.replaceAll('``', '`'), written };
  },
  inFull: (given) => ('written' in given ? given.written : hiveTable.inFull!(given)),
};

export const addFilesProcedure = procedure(
  {
    table: existingTable,
    source_table: source,
    partition_filter: optional(textMap),
    check_duplicate_files: optional(boolean),
    parallelism: optional(positiveInt('parallelism')),
    dry_run: optional(boolean),
  },
  async (
    {
      table: named,
      source_table: given,
      partition_filter: filter,
      check_duplicate_files: checkDuplicates = true,
      dry_run: dryRun,
    },
    context,
  ) => {
    const [{ catalog, table }, { job }] = [named, context];
    if (!dryRun) checkWritable(table);
    const from =
      'table' in given ? given.table : await folderTable(table.store ?? table.io, given.location, given.format, job);
    const imported = await importedFiles(from, table.metadata, { filter }, job);
    const { files } = imported;
    // Spark knows the partitions only where it has to rewrite the manifests that it made.
    const { formatVersion, properties } = table.metadata;
    const inherits =
      formatVersion > 1 || booleanProperty(properties, 'compatibility.snapshot-id-inheritance.enabled', false);
    const partitions = new Set(files.map(({ partition }) => partitionKey(partition)));
    const counts = [BigInt(files.length), inherits ? null : BigInt(partitions.size)];
    const result = rowsResult({ added_files_count: LONG, changed_partition_count: LONG }, [counts]);
    if (dryRun) {
      if (checkDuplicates) await checkNoDuplicates(table, files, job);
      return { ...result, preview: await adoptionPreview(table, imported, job) };
    }
    // The table must be able to read what it takes.
    await catalog.metastore?.grant(table.identifier, from.hive.location);
    if (files.length > 0)
      await (await catalog.loadTable(table.identifier, job)).io.readRange(files[0].filePath, 0, 1, job);
    await changeTable(named, adopt(imported, { checkDuplicates }), context);
    return result;
  },
);
