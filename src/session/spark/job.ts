// Works out what Spark needs in order to run a statement on the tables that this session knows.
import type { Catalog } from '../../catalog/catalog';
import { connectionOf } from '../../catalog/connect';
import { mayShow } from '../../catalog/secrets';
import { fileNameOf } from '../../catalog/versions';
import type { TableRef } from '../../inspect/api/common';
import type { Job } from '../../runtime/job';
import { BergyError } from '../../spec/errors';
import { quoteParts, quoteString } from '../../spec/quote';
import type { Statement } from '../../sql/ast/statement';
import type { SessionState } from '../../sql/context';
import { catalogNamed, tableAddress } from '../../sql/names';
import { parseScript } from '../../sql/parser/parse';
import { redactSecrets } from '../../sql/redact';
import { statementTexts } from '../../sql/split';
import { packagesFor, sparkProperties } from './properties';
import { pythonScript, type Setting, type SparkJob } from './script';

/** Bergy's own statements. The first holds secrets, too. */
const NOT_FOR_SPARK: readonly Statement['kind'][] = ['create-catalog', 'drop-catalog', 'begin', 'commit', 'rollback'];

function refusal(message: string, hint: string): BergyError {
  return new BergyError('UNSUPPORTED', message, { hint });
}

/** Errs towards yes. */
function mayChange(statement: Statement, catalog: Catalog, state: SessionState): boolean {
  switch (statement.kind) {
    case 'query':
    case 'explain':
    case 'set':
      return false;
    case 'insert':
    case 'update':
    case 'delete':
    case 'merge':
    case 'create-as':
      return tableAddress(statement.table.parts, state).catalog === catalog;
    default:
      return true;
  }
}

/** Spark has no way to name a table by URL, so the script registers the same version in a catalog of its own. */
async function registration(catalog: Catalog, { namespace, name }: TableRef, job: Job): Promise<string> {
  const { metadata, metadataLocation, fork } = await catalog.loadTable({ namespace, name }, job);
  const fullName = quoteParts([catalog.name, ...namespace, name]);
  if (fork || metadata.location.startsWith('bergy:')) {
    throw refusal(`${fullName} is stored in this browser, where Spark cannot reach it.`, 'Export the table as a zip.');
  }
  const fileName = fileNameOf(metadataLocation);
  const args = [fullName, `${metadata.location.replace(/\/+$/, '')}/metadata/${fileName}`].map(quoteString);
  return `CALL ${quoteParts([catalog.name, 'system', 'register_table'])}(${args.join(', ')})`;
}

/** `tables` are those that the text names. */
export async function sparkJob(text: string, tables: TableRef[], state: SessionState, job: Job): Promise<SparkJob> {
  const statements = parseScript(text);
  if (statements.some(({ kind }) => NOT_FOR_SPARK.includes(kind))) {
    throw refusal('Spark has no CREATE CATALOG, DROP CATALOG or transactions.', 'Select the other statements.');
  }
  const texts = statementTexts(text);
  if (texts.some((each) => redactSecrets(each) !== each)) {
    throw refusal(
      'A statement seems to hold a secret, which the script would show.',
      'Leave it out, or give the secret to CREATE CATALOG: the script reads those from the environment.',
    );
  }
  const words = new Set(text.toLowerCase().split(/[^\p{L}\d_]+/u));
  const isUsed = ({ name }: Catalog): boolean =>
    name === state.catalog || words.has(name.toLowerCase()) || tables.some(({ catalog }) => catalog === name);

  const settings: Setting[] = [];
  const setUp: string[] = [];
  const packages = new Set(packagesFor(new Map()));
  for (const catalog of [...state.catalogs.values()].filter(isUsed)) {
    const properties = sparkProperties(connectionOf(catalog));
    const prefix = `spark.sql.catalog.${catalog.name}`;
    settings.push({ key: prefix, value: 'org.apache.iceberg.spark.SparkCatalog' });
    if (properties) {
      packagesFor(properties).forEach((each) => packages.add(each));
      for (const [key, { value, from }] of properties) {
        const isPlain = from === undefined || mayShow(from, value);
        settings.push({ key: `${prefix}.${key}`, ...(isPlain ? { value } : { variable: `${catalog.name}_${from}` }) });
      }
      continue;
    }
    const own = tables.filter((table) => catalogNamed(table.catalog, state) === catalog);
    const registrations = await Promise.all(own.map((table) => registration(catalog, table, job)));
    if (own.length > 0 && statements.some((statement) => mayChange(statement, catalog, state))) {
      throw refusal(
        `Spark can only query the tables of ${catalog.name}: no catalog would learn of its commit.`,
        'Connect to the catalog that owns the table, and name the table there.',
      );
    }
    settings.push({ key: `${prefix}.type`, value: 'hadoop' }, { key: `${prefix}.warehouse`, scratchFolder: true });
    setUp.push(...new Set(registrations));
  }
  settings.push(
    { key: 'spark.sql.defaultCatalog', value: state.catalog },
    { key: `spark.sql.catalog.${state.catalog}.default-namespace`, value: state.namespace.join('.') },
  );
  for (const [key, value] of state.settings) if (/^spark\.(sql|wap)\./.test(key)) settings.push({ key, value });

  return pythonScript({ packages: [...packages], settings, setUp, statements: texts });
}
