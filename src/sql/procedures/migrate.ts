import { LONG } from '../../exec/types';
import { rowsResult } from '../result';
import { checkSettable } from '../statements/properties';
import { checkNoTransaction } from '../statements/transactions';
import { boolean, optional, positiveInt, procedure, text, textMap } from './define';
import { hiveTable } from './hive-source';
import { migrateHiveTable } from '../../maintenance/import/adopt';

export const migrateProcedure = procedure(
  {
    table: hiveTable,
    properties: optional(textMap),
    drop_backup: optional(boolean),
    backup_table_name: optional(text),
    parallelism: optional(positiveInt('parallelism')),
    ignore_missing_files: optional(boolean),
    dry_run: optional(boolean),
  },
  async ({ table: source, properties = new Map(), ...args }, context) => {
    checkNoTransaction('migrate a table', context);
    checkSettable(properties);
    const options = {
      properties,
      backupName: args.backup_table_name ?? `${source.table.identifier.name}_BACKUP_`,
      dropBackup: args.drop_backup,
      ignoreMissing: args.ignore_missing_files,
      dryRun: args.dry_run,
    };
    const { files, preview } = await migrateHiveTable(source, options, context);
    return { ...rowsResult({ migrated_files_count: LONG }, [[BigInt(files)]]), preview };
  },
);
