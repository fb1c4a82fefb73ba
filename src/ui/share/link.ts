// What a share link carries, and its text: `1.` and then JSON, deflated, in base64url. Links outlive releases, so
// version 1 may gain optional fields but never change one.
import type { Move } from '../../session/scratch-api';
import { deflate, inflate, toBase64 } from '../../spec/bytes';
import { BergyError } from '../../spec/errors';
import { MAX_LINK_BYTES } from '../../spec/limits';

export interface SharedView {
  /** An inspector view. Without one, or with one that this release lacks, the editor shows. */
  inspect?: string;
  /** Catalog, namespace and name. */
  table?: string[];
  /** An id. For a table that the script makes, and whose ids so differ, a label such as `S2`. */
  snapshot?: string;
  /** The sides of the Diff view: ids or refs. A `from` of null is the empty table. */
  compare?: [from: string | null, to: string];
}

export interface SharedScript {
  /** Statements that run first, to open the tables. */
  setup?: string;
  sql: string;
  title?: string;
  /** How many of the statements run. Without it, all. */
  run?: number;
  view?: SharedView;
}

export interface SharedLesson {
  lesson: string;
  /** The Markdown of a lesson that is not built in. */
  text?: string;
  /** From 0. */
  step: number;
  /** What the student changed in that step. */
  moves: readonly Move[];
  sql: string;
  /** Whether `sql` had been run. */
  ran?: boolean;
}

export type Shared = SharedScript | SharedLesson;

const VERSION = 1;
type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === 'string';
const flag: Check = (value) => typeof value === 'boolean';
const count: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;

function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

function shape(fields: Record<string, Check>): Check {
  return (value) =>
    typeof value === 'object' &&
    value !== null &&
    Object.entries(fields).every(([key, check]) => check((value as Record<string, unknown>)[key]));
}

const absent: Check = (value) => value === undefined;
const statement = shape({ sql: text, failed: optional(flag), waitMs: absent });
const wait = shape({ waitMs: count, sql: absent });
const isScript = shape({
  lesson: absent,
  setup: optional(text),
  sql: text,
  title: optional(text),
  run: optional(count),
  view: optional(
    shape({
      inspect: optional(text),
      table: optional(listOf(text)),
      snapshot: optional(text),
      compare: optional((sides) => Array.isArray(sides) && (sides[0] === null || text(sides[0])) && text(sides[1])),
    }),
  ),
});
const isLesson = shape({
  lesson: text,
  text: optional(text),
  step: count,
  moves: listOf((move) => statement(move) || wait(move)),
  sql: text,
  ran: optional(flag),
});

function tooLarge(): BergyError {
  return new BergyError('LIMIT', 'A link can carry at most 1 MiB.', { hint: 'Send the script as a file instead.' });
}

function damaged(): BergyError {
  return new BergyError('CORRUPT', 'This link is damaged, so none of it was run.', {
    hint: 'Mail and chat programs may cut a long link short. Copy all of it, or ask for it again.',
  });
}

function checkSize(size: number): void {
  if (size > MAX_LINK_BYTES) throw tooLarge();
}

/** What follows `#share=`. */
export async function packLink(shared: Shared): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(shared));
  checkSize(json.length);
  const base64 = toBase64(await deflate(json, 'deflate'));
  return `${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

export async function unpackLink(link: string): Promise<Shared> {
  // A link at the end of a sentence may take the full stop along.
  const [, version, data] = /^([1-9]\d*)\.([\w-]*)[.,;)]*$/.exec(link) ?? [];
  if (version === undefined) throw damaged();
  if (Number(version) > VERSION) {
    throw new BergyError('UNSUPPORTED', `This link has format ${version}, which a later release of Bergy made.`, {
      hint: 'Reload the page with a network, to get that release.',
    });
  }
  let shared: unknown;
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
    shared = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(await inflate(bytes, 'deflate', checkSize)));
  } catch (error) {
    throw error instanceof BergyError ? error : damaged();
  }
  if (!isScript(shared) && !isLesson(shared)) throw damaged();
  return shared as Shared;
}

/** All the SQL of a link, in the order that it runs. */
export function scriptOf(shared: Shared): string {
  if (!('lesson' in shared)) return [shared.setup, shared.sql].filter(Boolean).join('\n\n');
  const moves = shared.moves.map((move) =>
    'sql' in move ? `${move.sql};` : `-- The clock moves on by ${move.waitMs / 3_600_000} hours.`,
  );
  return [...moves, ...(shared.sql ? [`-- In the editor:\n${shared.sql}`] : [])].join('\n\n');
}
