import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { BLOCK_BYTES } from '../../../src/formats/text/blocks';
import { serveFiles } from '../../support/http';
import { openSession } from '../../support/session';

type Content = string | Uint8Array;

const db = openSession();
const offer = (content: Content, name = 'a.csv') => db.inspect.offerFile(name, new Blob([content as BlobPart]));
const query = async (content: Content, options = '', name?: string) =>
  `SELECT * FROM read_file('${await offer(content, name)}'${options && `, ${options}`})`;

async function read(content: Content, options?: string, name?: string) {
  const { columns, rows } = await db.sql(await query(content, options, name));
  return { names: columns.map((each) => each.name), types: columns.map((each) => each.type), rows };
}

async function refusal(content: Content, options?: string, name?: string) {
  const { code, message, hint } = await db.error(await query(content, options, name));
  return `${code} ${message} ${hint}`;
}

/** The type and the values of a column that has these cells. */
async function column(cells: string[], options?: string) {
  const { types, rows } = await read(`k\tv\n${cells.map((cell) => `x\t${cell}`).join('\n')}`, options);
  return [types[1], ...rows.map((row) => row[1])];
}

function encoded(text: string, encoding: string) {
  const all = new TextDecoder(encoding).decode(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    { stream: true },
  );
  return Uint8Array.from(text, (char) => all.indexOf(char));
}

const CLEAN = 'id,name,zip,price,day\n1,Zoë Müller,01234,1234.5,2024-03-25\n2,"Smith, J",99501,-0.75,2024-04-03\n';
const GERMAN = 'id;name;zip;price;day\n1;Zoë Müller;01234;1.234,5;25.03.2024\n2;Smith, J;99501;-0,75;03.04.2024\n';
const TABLE = {
  names: ['id', 'name', 'zip', 'price', 'day'],
  types: ['long', 'string', 'string', 'double', 'date'],
  rows: [
    ['1', 'Zoë Müller', '01234', 1234.5, '2024-03-25'],
    ['2', 'Smith, J', '99501', -0.75, '2024-04-03'],
  ],
};
const dated = (first: string, second: string) => CLEAN.replace('2024-03-25', first).replace('2024-04-03', second);

describe('a delimited file', () => {
  it.each<[string, Content]>([
    ['nothing odd', CLEAN],
    ['semicolons and decimal commas', GERMAN],
    ['tabs', GERMAN.replaceAll(';', '\t')],
    ['a sep= line', `sep=|\r\n${GERMAN.replaceAll(';', '|')}`],
    ['spaces between thousands', GERMAN.replace('1.234', '1\u202f234')],
    ['thousands commas and brackets', CLEAN.replace('1234.5', '"1,234.5"').replace('-0.75', '(0.75)')],
    ['whole numbers with a point', CLEAN.replace(/^(\d),/gm, '$1.0,')],
    ['a byte order mark', `\ufeff${CLEAN}`],
    ['UTF-16 LE', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
    ['UTF-16 BE with no mark', Buffer.from(CLEAN, 'utf16le').swap16()],
    ['Windows-1252', encoded(CLEAN, 'windows-1252')],
    ['gzip', gzipSync(CLEAN)],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['mixed line ends', CLEAN.replace('\n', '\r\n')],
    ['a title', `Report,,,,\n,,,,\n${CLEAN}`],
    ['details of the export', `Sales, by day\nExported,2024-05-01\n\n${CLEAN}`],
    ['names of groups', `,Customer,,Order,\n${CLEAN}`],
    ['blank rows', `\n${CLEAN.replace('\n2', '\n\n  \n2')},,,,\n`],
    ['empty columns at the end', CLEAN.replaceAll('\n', ',,\n')],
    ['spaces around cells', CLEAN.replace(/,(?! J)/g, ' , ')],
    ['a code fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
    ['the month first', dated('3/25/2024', '4/3/2024')],
    ['the day first', dated('25/03/2024', '03/04/2024')],
    ['names of months', dated('25 Mar 2024', '"April 3, 2024"')],
  ])('gives the same table with %s', async (_, content) => {
    expect(await read(content)).toEqual(TABLE);
  });

  it('reads Windows-1251, even where it first shows far down, and asks about other encodings', async () => {
    const top = `city\n${`${'Oslo'.repeat(200)}\n`.repeat(BLOCK_BYTES / 800)}`;
    expect((await read(encoded(`${top}Мурманск\n`, 'windows-1251'))).rows.at(-1)).toEqual(['Мурманск']);
    const polish = encoded('city\nBiałystok\n', 'windows-1250');
    expect(await refusal(polish)).toMatch(/^ANALYSIS.*encoding => 'windows-1250' \(Central European: “Białystok”/);
    expect((await read(polish, "encoding => 'windows-1250'")).rows).toEqual([['Białystok']]);
    expect(await refusal(polish, "encoding => 'utf-8'")).toMatch(/^CORRUPT Line 2 is not valid utf-8/);
  });

  it.each<[string[], unknown[]]>([
    [
      ['007', '12'],
      ['string', '007', '12'],
    ],
    [['+4930123456'], ['string', '+4930123456']],
    [['192.168.100.200'], ['string', '192.168.100.200']],
    [['12E3'], ['string', '12E3']],
    [
      ['$1.50', '$2'],
      ['string', '$1.50', '$2'],
    ],
    [['-9223372036854775808'], ['long', '-9223372036854775808']],
    [['9223372036854775808'], ['decimal(38, 0)', '9223372036854775808']],
    [['9'.repeat(39)], ['string', '9'.repeat(39)]],
    [
      ['9007199254740993', '0.5'],
      ['decimal(38, 1)', '9007199254740993.0', '0.5'],
    ],
    [['0.12345678901234567891'], ['decimal(38, 20)', '0.12345678901234567891']],
    [
      ['0.30000000000000004', '1e-05', 'NaN'],
      ['double', 0.1 + 0.2, 1e-5, 'NaN'],
    ],
    [['1e+999'], ['string', '1e+999']],
    [
      ['1', 'N/A', ''],
      ['long', '1', null, null],
    ],
    [
      ['NO', 'NA'],
      ['string', 'NO', 'NA'],
    ],
    [
      ['TRUE', 'false'],
      ['boolean', true, false],
    ],
    [['2024-02-30'], ['string', '2024-02-30']],
    [
      ['2024-03-01', '3/25/2024 1:05 PM'],
      ['timestamp', '2024-03-01T00:00:00.000000', '2024-03-25T13:05:00.000000'],
    ],
    [['2024-03-01T00:30:00.25+01:00'], ['timestamptz', '2024-02-29T23:30:00.250000+00:00']],
    [['2024-03-01T00:00:00.123456789'], ['string', '2024-03-01T00:00:00.123456789']],
  ])('loses nothing of %j', async (cells, expected) => {
    expect(await column(cells)).toEqual(expected);
  });

  it.each<[string, string, string, unknown[][]]>([
    ['Staff,,\na,b,c\nx,y,z', 'skip', '1', [['x', 'y', 'z']]],
    ['d\n03/04/2024', 'date_order', 'dmy', [['2024-04-03']]],
    ['d\n03/04/2024', 'date_order', 'mdy', [['2024-03-04']]],
    ['k;n\nx;1.234', 'decimal_mark', ',', [['x', '1234']]],
    ['k;n\nx;1.234', 'decimal_mark', '.', [['x', 1.234]]],
    ['OrderDate\n45292', 'serial_dates', '1900', [['2024-01-01']]],
    ['sold_at\n45292.75', 'serial_dates', '1904', [['2028-01-02T18:00:00.000000']]],
    ['day\n45292', 'serial_dates', 'none', [['45292']]],
    [
      '1,a\n2,b',
      'header',
      'false',
      [
        ['1', 'a'],
        ['2', 'b'],
      ],
    ],
    ['k,n\na,1\nTotal,1\n', 'totals_row', 'skip', [['a', '1']]],
    [
      'k,n\n,kg\na,1\nb,2',
      'units_row',
      'skip',
      [
        ['a', '1'],
        ['b', '2'],
      ],
    ],
    [
      'k,n\na,1\nb',
      'short_rows',
      'fill',
      [
        ['a', '1'],
        ['b', null],
      ],
    ],
  ])('asks about %j, until %s is %s', async (content, option, value, rows) => {
    const answer = `${option} => '${value}'`;
    expect(await refusal(content)).toMatch(new RegExp(`^ANALYSIS.*${answer}`));
    expect((await read(content, answer)).rows).toEqual(rows);
  });

  it('lets one column settle another', async () => {
    expect((await read('a;b;c;d\n1.234;0,5;03/04/2024;25/04/2024')).rows).toEqual([
      ['1234', 0.5, '2024-04-03', '2024-04-25'],
    ]);
  });

  it('reads a column as the type that is chosen, or names the line that does not fit', async () => {
    expect(await column(['1.50', '2'], "types => map('V', 'string')")).toEqual(['string', '1.50', '2']);
    expect(await column(['$1.50', '007'], "types => map('v', 'double')")).toEqual(['double', 1.5, 7]);
    expect(await column(['25/12/99'], "types => map('v', 'date')")).toEqual(['date', '1999-12-25']);
    for (const [type, cell] of [
      ['int', '2147483648'],
      ['bigint', '0.5'],
      ['decimal(4,1)', '0.25'],
      ['date', '2024-01-01 10:00'],
    ]) {
      expect(await refusal(`k,v\n"a\nb",\n\nc,${cell}`, `types => map('v', '${type}')`)).toMatch(
        `EXECUTION Line 5 has “${cell}” in column v`,
      );
    }
    expect(await refusal(CLEAN, "types => map('prize', 'int')")).toMatch(/^ANALYSIS.*prize.*price/);
  });

  it('takes neither a sparse header nor a first row for a title', async () => {
    expect((await read('a,b,,\nw,x,,\nw,x,y,z\nw,x,,')).rows).toHaveLength(3);
    expect((await read('a,b\n\nw,x\nw,x')).rows).toHaveLength(2);
  });

  it('gives every column a name of its own', async () => {
    expect((await read('a,A,,a_2,\n1,2,3,4,')).names).toEqual(['a', 'A_3', 'column_3', 'a_2']);
  });

  it.each<[Content, RegExp]>([
    ['a,b\nx,y\np,q,r,s\nx,y\n', /^CORRUPT Line 3 has 4 cells/],
    ['a,b\r\n"x\r\ny",1\r\n"open,2\r\n', /^CORRUPT Line 4 has a quoted value/],
    ['', /^CORRUPT The file is empty/],
    [gzipSync(CLEAN).subarray(0, 60), /^CORRUPT The gzip data/],
    ['PK\x03\x04', /^UNSUPPORTED.*save it as CSV/],
    ['<!doctype html>', /^UNSUPPORTED/],
  ])('reports a fault, case %#', async (content, message) => {
    expect(await refusal(content)).toMatch(message);
  });

  describe('of several blocks', () => {
    const COUNT = 3000;
    const note = ` "é",\r\n${'x'.repeat(800)}`;
    const big = `n,code,note\r\n${`1,2,"${note.replaceAll('"', '""')}"\r\n`.repeat(COUNT)}`;

    it.each([(text: string) => text, gzipSync])('takes its types from its last row too, case %#', async (pack) => {
      const content = pack(`${big}0.5,007,\r\n`);
      const { types, rows } = await read(content);
      expect(types).toEqual(['double', 'string', 'string']);
      expect(rows).toEqual([...Array(COUNT).fill([1, '2', note]), [0.5, '007', null]]);
      const top = await db.inspect.previewImport({ location: await offer(content), options: [], types: [] });
      expect([top.columns[0].sqlType, top.rowCount, top.rows.length]).toEqual(['bigint', undefined, 50]);
    });

    it('counts lines through them, and makes no table of a bad file', async () => {
      const error = await db.error(`CREATE TABLE bad AS ${await query(`${big}x,1,\r\n`, "types => map('n', 'int')")}`);
      expect(error.message).toMatch('Line 6,002 has “x”');
      expect((await db.error('SELECT * FROM bad')).code).toBe('NOT_FOUND');
    });

    it('can be cancelled', async () => {
      const sql = await query(big);
      const stopping = openSession({
        codecs: { parallelism: 1, run: async (task, input) => (await stopping.cancel(1), task.run(input, undefined!)) },
      });
      await expect(stopping.run(1, sql)).rejects.toMatchObject({ code: 'CANCELLED' });
    });
  });
});

describe('JSON', () => {
  const json = (text: string, options?: string) => read(text, options, 'a.json');
  const records = TABLE.rows.map(([id, name, zip, price, day]) => ({ id: Number(id), name, zip, price, day }));
  const lines = records.map((record) => JSON.stringify(record));

  it.each([
    JSON.stringify(records),
    `\ufeff// Exported\r\n${JSON.stringify(records, null, 2)}`,
    `[${lines.join()},]`,
    `${lines.join('\r\n\r\n')}\r\n`,
    lines.join('\n').replace(/"id":(\d)/g, '"id":$1.0'),
  ])('gives the same table, case %#', async (text) => {
    expect(await json(text)).toEqual(TABLE);
  });

  it('keeps nesting, long numbers, quoted numbers and odd keys', async () => {
    const location = await offer(
      `{"__proto__": {"x": 9007199254740993}, "tags": [[1], []], "s": "12", "mix": {"a": 1.10}, "": {}}
       {"tags": null, "S": "", "mix": [1], "__proto__": {"y": "]}\\""}}`,
      'a.jsonl',
    );
    await db.sql(`CREATE TABLE nested AS SELECT * FROM read_file('${location}')`);
    expect(await db.rows('SELECT __proto__.x, __proto__.y, tags, s, S_2, mix, column_5 FROM nested')).toEqual([
      ['9007199254740993', null, [['1'], []], '12', null, '{"a":1.10}', '{}'],
      [null, ']}"', null, null, '', '[1]', null],
    ]);
    expect((await json('[{"s": "12"}]', "types => map('s', 'int')")).rows).toEqual([[12]]);
  });

  it('reads a record that is many blocks long', async () => {
    const long = 'x'.repeat(6.5 * BLOCK_BYTES);
    const { rows } = await json(`{"s": "a"}\n{"s": "${long}"}\n{"s": "bc"}`);
    expect(rows.map(([text]) => String(text).length)).toEqual([1, long.length, 2]);
  });

  it('streams an array that is all on one line, and finds a key in its last item', async () => {
    const item = JSON.stringify({ s: '}"'.repeat(300) });
    const { names, rows } = await json(`[${`${item},`.repeat(2500)}{"late": 1.5}]`);
    expect([names, rows.length, rows[2499][0], rows[2500]]).toEqual([
      ['s', 'late'],
      2501,
      '}"'.repeat(300),
      [null, 1.5],
    ]);
  });

  it.each([
    ['{"a": 1}\n{"a": 2,}', /^CORRUPT Line 2 starts a record that is not valid/],
    ['{"a": 1}\n{"a": 1, "a": 2}', /^CORRUPT Line 2 .* “a” twice/],
    ['[{"a": 1},\n{"a": 2}', /^CORRUPT Line 2 .* array is open/],
    ['{"a": 1}\n{"a": "x', /^CORRUPT Line 2 .* never ends/],
    ['[{"a": 1}]\n[{"a": 2}]', /^CORRUPT Line 2 has more/],
  ])('reports the fault in %j', async (text, message) => {
    expect(await refusal(text, '', 'a.json')).toMatch(message);
  });
});

it('imports Parquet, gzipped or not, and from a URL', async () => {
  const bytes = readFileSync('tests/fixtures/formats/no-ids.parquet');
  const { url } = await serveFiles(
    new Map([
      ['/a.parquet', bytes],
      ['/a.csv', Buffer.from('ID\n3')],
    ]),
  );
  await db.sql(`CREATE TABLE p AS SELECT * FROM read_file('${url}/a.parquet');
    INSERT INTO p BY NAME ${await query(gzipSync(bytes), "types => map('id', 'double')", 'a.parquet.gz')};
    INSERT INTO p BY NAME SELECT * FROM read_file('${url}/a.csv')`);
  expect(await db.column('SELECT id FROM p ORDER BY id')).toEqual([1, 1, 2, 2, 3]);
  expect(await db.rows(`SELECT count(*) FROM read_file('${url}/a.parquet') f JOIN p ON f.id = p.id`)).toEqual([['4']]);
});
