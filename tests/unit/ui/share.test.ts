import fc from 'fast-check';
import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { SHOP, TRIPS } from '../../../src/lessons/samples';
import { SAMPLE_TABLES } from '../../../src/lessons/starter';
import { packLink, unpackLink } from '../../../src/ui/share/link';
import { namesIn } from '../../../src/ui/share/names-in';

// These have been sent. Every later release must read them.
const SCRIPT_LINK =
  '1.eJwtjb0KwjAcB18l_BaXKFUrJemodVIEPyZxiCXFQJrG_lMdxNVncu-LSdT5uLsHSIfOQ-KwK1jQFEakam815eCgq4XErlgV8z0b9K-2fw_YcrtZs9AaTzn7owk4gglWQ2IfCTjazkGOOW5G3yEfMI68LgMkFqaqoqDOUTgiXuPs943kmzhxkFOeLk2UhiJJsrEQk1mapYkQU3CUTe1VGxuus5ajVsbh9Hx-AG-HQxM';
const LESSON_LINK =
  '1.eJwty7EOgjAQBuBXaf75GDRxuQ20GwaibIahiWfSpID2Thwa3t2F_fsKkqguMxgWJ6ksh1USCGryBh8J07KKgh8F-klgXG5d74a6ab0zEF4hJnmCLX9lo4JfiHZV8GkbaR933_rz4A4g5DDv9A9NhiZN';

const linkOf = (bytes: string | Uint8Array) => `1.${deflateSync(bytes).toString('base64url')}`;
const codeOf = (link: string) =>
  unpackLink(link).then(
    () => 'read',
    ({ code }) => code,
  );

describe('a share link', () => {
  it('of format 1 is read', async () => {
    expect(await unpackLink(SCRIPT_LINK)).toEqual({
      setup: 'USE test.samples;',
      sql: "SELECT 'Ærø' FROM trips; SELECT 2",
      title: 'Trips',
      run: 1,
      view: {
        inspect: 'Diff',
        table: ['test', 'samples', 'trips'],
        snapshot: '-9007199254740993',
        compare: [null, 'main'],
      },
    });
    expect(await unpackLink(`${LESSON_LINK}).`)).toEqual({
      lesson: 'time-travel',
      step: 2,
      moves: [{ sql: 'DROP TABLE t', failed: true }, { waitMs: 5 }],
      sql: 'SELECT 1',
      ran: true,
    });
  });

  it('carries any text, in characters that need no escaping', async () => {
    const property = fc.asyncProperty(fc.string({ unit: 'binary', maxLength: 3000, size: 'max' }), async (sql) => {
      const link = await packLink({ sql });
      expect(link).toMatch(/^1\.[\w-]+$/);
      expect(await unpackLink(link)).toEqual({ sql });
    });
    await fc.assert(property, { seed: 1, numRuns: 10 });
  });

  it('is CORRUPT if it is cut short, or has a wrong character', async () => {
    for (let at = 0; at < SCRIPT_LINK.length; at += 3) expect(await codeOf(SCRIPT_LINK.slice(0, at))).toBe('CORRUPT');
    for (let at = 2; at < SCRIPT_LINK.length - 8; at += 7) {
      const changed = SCRIPT_LINK.slice(0, at) + (SCRIPT_LINK[at] === 'A' ? 'B' : 'A') + SCRIPT_LINK.slice(at + 1);
      expect(await codeOf(changed)).toBe('CORRUPT');
    }
  });

  it.each([
    'null',
    '[]',
    '{"sql":',
    '{"sql":1}',
    '{"sql":"","run":-1}',
    '{"sql":"","view":{"table":"t"}}',
    '{"sql":"","lesson":"x"}',
    '{"sql":"","lesson":"x","step":0,"moves":[{"sql":"","waitMs":"1"}]}',
  ])('that holds %s is CORRUPT', async (json) => expect(await codeOf(linkOf(json))).toBe('CORRUPT'));

  it('may have fields that this release does not know, but not a later format', async () => {
    expect(await codeOf(linkOf('{"sql":"","later":1}'))).toBe('read');
    expect(await codeOf(`2${SCRIPT_LINK.slice(1)}`)).toBe('UNSUPPORTED');
  });

  it('holds 1 MiB, and is refused before its end is inflated', async () => {
    const sql = ' '.repeat(2 ** 20 - '{"sql":""}'.length);
    expect(await codeOf(await packLink({ sql }))).toBe('read');
    await expect(packLink({ sql: `${sql} ` })).rejects.toMatchObject({ code: 'LIMIT' });
    expect(await codeOf(linkOf(JSON.stringify({ sql: `${sql} ` })))).toBe('LIMIT');
    // A reader that went on to the end would find it damaged.
    expect(await codeOf(linkOf(new Uint8Array(32 << 20)).slice(0, -40))).toBe('LIMIT');
  });
});

it('finds the tables that a script makes, and those that it needs', () => {
  const { made, used, catalogs, hasUse } = namesIn(`
    CREATE TABLE IF NOT EXISTS db.\`a b\` AS SELECT * FROM src; -- CREATE TABLE no
    create or replace temporary view v as select * from table_diff('db.d', 1, 2);
    CALL system.register_table('db.r', 'x'); CALL system.snapshot('from_me', 'fork');
    CREATE CATALOG prod WITH ('type' = 'rest')`);
  expect(made).toEqual([['db', 'a b'], ['v'], ['db', 'r'], ['fork']]);
  expect(used).toEqual(expect.arrayContaining([['src'], ['db', 'd'], ['from_me']]));
  expect([catalogs, hasUse]).toEqual([['prod'], false]);
});

it('knows the sample tables that a receiver has', () => {
  const made = [...TRIPS, ...SHOP].flatMap(({ sql }) => namesIn(sql).made);
  expect(made.map(([name]) => `samples.${name}`)).toEqual(SAMPLE_TABLES);
});
