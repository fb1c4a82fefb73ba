import { expect, it } from 'vitest';
import { redactSecrets } from '../../../src/sql/redact';
import { openSession } from '../../support/session';

const STATEMENT = `CREATE CATALOG prod WITH ('type' = 'rest', -- the new one
  'uri' = 'https://host/c', 'token' = 'ZZ;ZZ''ZZ', s3.secret = "ZZ", 'tokn' 'ZZ', 'read-only' = false)`;

it('hides every value that is not known to be harmless, and nothing else', () => {
  expect(redactSecrets(`SELECT 1;\n${STATEMENT.replace("''", "\\'")};\nSELECT 'a'`)).toBe(
    `SELECT 1;\nCREATE CATALOG prod WITH ('type' = 'rest', -- the new one
  'uri' = 'https://host/c', 'token' = '…', s3.secret = '…', 'tokn' '…', 'read-only' = false);\nSELECT 'a'`,
  );
});

it('hides secrets at every stage of typing, and with any one character missing', () => {
  for (let at = 0; at <= STATEMENT.length; at++) {
    expect(redactSecrets(STATEMENT.slice(0, at))).not.toContain('Z');
    if (at < STATEMENT.indexOf('(')) continue;
    expect(redactSecrets(STATEMENT.slice(0, at) + STATEMENT.slice(at + 1))).not.toContain('Z');
  }
});

it.each([
  "-- CREATE CATALOG c WITH ('type' = 'rest',\n--   'token' = 'ZZ')",
  "CREATE CATALOG c WITH ('type' = 'rest' /* , 'credential' = 'ZZ' */)",
  "CRATE CATALOGG c WITH ('s3.secret-access-key' = 'ZZ' 'ZZ')",
  "create catalog c with ('uri' = 'https://me:ZZ@host', 'warehouse' = 'https://host?sig=ZZ')",
  "CREATE CATALOG c ('adls.sas-token.account' = ZZ/ZZ, 'header.Authorization' = r'ZZ\\')",
  'SELECT 1; -- next\nSET some.token = ZZ ZZ;',
  "set `spark.hadoop.fs.s3a.secret.key`='Z;Z'",
  '-- SET spark.sql.catalog.prod.credential=ZZ:ZZ',
  "CALL system.register_table('db.t', 'https://a.blob.core.windows.net/c/t?sv=1&sig=ZZ%3D')",
  "CALL system.register_table('db.t', 'https://host/t', map('s3://old', 'https://host/f?X-Amz-Signature=ZZ'))",
  "CALL system.register_table('db.t', 'https://me:Z\\'Z@host/t')",
  "CALL system.register_table('db.t', 's3a://id:ZZ@bucket/t')",
  "CALL system.register_table('db.t', 's3://b/t', io_properties => map('s3.secret-acess-key', 'ZZ'))",
])('hides the secret in %s', (text) => {
  expect(redactSecrets(text)).not.toContain('Z');
});

it.each([
  "SELECT * FROM t WHERE token = 'a' AND m['token'] = 'b' AND catalog IN ('c', 'd')",
  "-- create catalog first\nSELECT ('a')",
  "ALTER TABLE t SET TBLPROPERTIES ('sort-key' = 'a')",
  "UPDATE t\nSET token = 'a'; SET spark.wap.branch = b",
  "SELECT 'https://host/a?page=2&author=me', 'abfss://c@a.dfs.core.windows.net/t', map('s3.endpoint', 'http://host')",
])('leaves %s alone', (text) => {
  expect(redactSecrets(text)).toBe(text);
});

it('keeps the statements after one that is broken', () => {
  expect(redactSecrets("CREATE CATALOG c WITH ('token' = 'ZZ);\nSELECT 1")).toBe(
    'CREATE CATALOG c WITH (…);\nSELECT 1',
  );
});

it('asks for the secret when a redacted statement is run', async () => {
  const error = await openSession().error(redactSecrets("CREATE CATALOG c WITH ('type' = 'rest', 'token' = 'ZZ')"));
  expect(error.message).toBe("The value of 'token' is missing.");
});
