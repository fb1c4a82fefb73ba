import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { MemoryPointerStore } from '../../../src/catalog/local/store';
import { BlobSink, ZipWriter } from '../../../src/formats/zip/write';
import { MemoryIO } from '../../../src/io/memory';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { BergyError } from '../../../src/spec/errors';
import { answersOf, FILL_WAREHOUSE } from '../../support/full-warehouse';
import { openSession } from '../../support/session';

const INDEX = 'bergy-backup.json';
const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

function open() {
  const [files, pointers] = [new MemoryIO(), new MemoryPointerStore()];
  const db = openSession({ warehouse: memoryWarehouse({ files, pointers }) });
  return {
    ...db,
    files,
    pointers,
    backUp: async () => bytesOf((await db.inspect.backUp()).zip!),
    async restoring(zip: Uint8Array, options = '') {
      const location = await db.inspect.offerFile('backup.zip', new Blob([zip as BlobPart]));
      return `CALL system.restore_warehouse('${location}'${options})`;
    },
  };
}

async function filled() {
  const db = open();
  await db.sql(FILL_WAREHOUSE);
  return { db, answers: await answersOf(db.rows), zip: await db.backUp() };
}

describe('a backup', () => {
  it('restores every kind of entry, with its history, into an empty warehouse', async () => {
    const { answers, zip } = await filled();
    for (const path of Object.keys(unzipSync(zip))) expect(path).not.toMatch(/(^|\/)\.{0,2}\//);
    const other = open();
    const actions = async (options?: string) =>
      new Set((await other.rows(await other.restoring(zip, options))).map((row) => row[2]));
    expect(await actions(', dry_run => true')).toEqual(new Set(['add']));
    expect(other.files.files.size).toBe(0);
    await actions();
    expect(await answersOf(other.rows)).toEqual(answers);
    expect(await actions()).toEqual(new Set(['unchanged']));
  });

  it('replaces what has changed since only when told to', async () => {
    const { db, answers, zip } = await filled();
    await db.sql("DELETE FROM shop.v2; INSERT INTO plain VALUES (3, 'mon'); DROP TABLE renamed PURGE");
    expect(await db.error(await db.restoring(zip))).toMatchObject({
      code: 'ALREADY_EXISTS',
      message: expect.stringContaining('shop.v2'),
    });
    expect((await db.error('SELECT * FROM renamed')).code).toBe('NOT_FOUND');

    await db.sql(await db.restoring(zip, ", on_conflict => 'keep'"));
    const counts =
      'SELECT (SELECT count(*) FROM shop.v2), (SELECT count(*) FROM plain), (SELECT count(*) FROM renamed)';
    expect(await db.rows(counts)).toEqual([['0', '3', '3']]);
    await db.sql(await db.restoring(zip, ", on_conflict => 'replace'"));
    expect(await answersOf(db.rows)).toEqual(answers);
  });

  const editing = (edit: (index: any) => unknown) => (entries: Record<string, Uint8Array>) => {
    const index = JSON.parse(strFromU8(entries[INDEX]));
    edit(index);
    entries[INDEX] = strToU8(JSON.stringify(index));
  };
  const dataFile = (entries: object) => Object.keys(entries).find((path) => path.endsWith('.orc'))!;

  it.each<[string, string, (entries: Record<string, Uint8Array>) => unknown]>([
    ['lacks a file', 'CORRUPT', (entries) => delete entries[dataFile(entries)]],
    ['has no index', 'UNSUPPORTED', (entries) => delete entries[INDEX]],
    ['has a newer layout', 'UNSUPPORTED', editing((index) => index.layoutVersion++)],
    [
      'leaves a needed file off its list',
      'CORRUPT',
      editing((index) => (index.entries[0].files = [index.entries[0].files[0]])),
    ],
    ['names a file outside the warehouse', 'CORRUPT', editing((index) => index.entries[0].files.push('../other/x'))],
    [
      'points outside the warehouse',
      'CORRUPT',
      editing((index) => (index.entries[0].pointer = 'bergy://other/x.json')),
    ],
  ])('that %s is refused, and leaves nothing behind', async (_, code, spoil) => {
    const entries = unzipSync((await filled()).zip);
    spoil(entries);
    const other = open();
    expect((await other.error(await other.restoring(zipSync(entries)))).code).toBe(code);
    expect([other.files.files.size, other.pointers.values.size]).toEqual([0, 0]);
  });

  it('keeps its files when it is unknown whether its tables appeared', async () => {
    const [{ answers, zip }, other] = [await filled(), open()];
    const { get, swap } = MemoryPointerStore.prototype;
    const lost = () => Promise.reject(new BergyError('STORAGE', 'The connection was lost.'));
    other.pointers.swap = (swaps) => swap.call(other.pointers, swaps).then(() => (other.pointers.get = lost)());
    expect((await other.error(await other.restoring(zip))).code).toBe('COMMIT_UNKNOWN');
    other.pointers.get = get;
    expect(await answersOf(other.rows)).toEqual(answers);
  });

  it('of over 65,535 files is a zip that another reader opens', async () => {
    const sink = new BlobSink();
    const parts: Uint8Array[] = [];
    const zip = new ZipWriter({ write: async (bytes) => void parts.push(bytes) }, 0);
    for (let i = 0; i < 66_000; i++) await zip.add(`é${i}`, Uint8Array.of(i));
    await zip.finish();
    await sink.write(Buffer.concat(parts));
    const entries = unzipSync(await bytesOf(sink.blob()));
    expect([Object.keys(entries).length, entries['é65793']]).toEqual([66_000, Uint8Array.of(1)]);
  });
});

describe('remove_dropped_files', () => {
  it('deletes the files of dropped tables, but for those that a fork needs', async () => {
    const { db, answers } = await filled();
    expect(await db.rows('CALL system.remove_dropped_files()')).toEqual([]);
    await db.sql('DROP TABLE renamed; DROP VIEW shop.evens; DROP TABLE shop.v2');
    db.clock.advance(3_600_000);
    const listed = await db.column('CALL system.remove_dropped_files(dry_run => true)');
    expect((await db.inspect.warehouseUsage()).droppedBytes).toBeGreaterThan(0);
    expect(await db.column('CALL system.remove_dropped_files()')).toEqual(listed);
    expect([...db.files.files.keys()].filter((file) => file.includes('/db/v3'))).toEqual([]);
    const left = Object.keys(answers).filter((query) => !/v2|evens|renamed|SHOW/.test(query));
    expect(answers).toMatchObject(await answersOf(db.rows, left));
  });
});
