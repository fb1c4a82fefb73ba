// From one Markdown file to a lesson. The text may be a stranger's: prose stays tokens, and never becomes HTML.
import { Lexer, type Token, type Tokens } from 'marked';
import type { Challenge, Goal, Layer, Lesson, Measure, Picture, Prediction, Prose, Race, Step } from './lesson';
import { lessonError, Setting } from './settings';

const LAYERS: readonly Layer[] = ['catalog', 'metadata', 'snapshots', 'lists', 'manifests', 'data'];
const PICTURES: readonly Picture[] = ['layers', 'files', 'fields', 'health', 'storage'];
const MEASURES: readonly Measure[] = [
  'rows',
  'value',
  'outcome',
  'files-read',
  'manifests-read',
  'files-written',
  'data-files-written',
  'files-deleted',
  'data-files-deleted',
];
const BLOCKS = ['yaml', 'sql', 'sql setup', 'sql solution', 'sql mistake'] as const;
const UNIT_MS: Record<string, number> = { minute: 60_000, hour: 3_600_000, day: 86_400_000 };

export const OUTCOMES = { works: 'It works', fails: 'It is refused' } as const;
/** A snapshot's id, its time, or the table's folder. */
export const PLACEHOLDER: RegExp = /\{\{(?:(S\d+)(\.time)?|location)\}\}/g;

interface Block {
  kind: (typeof BLOCKS)[number];
  text: string;
  line: number;
}

/** A heading and what lies under it. */
interface Section {
  title: string;
  line: number;
  before: Token[];
  after: Token[];
  blocks: Block[];
}

function blockOf({ lang = '', text }: Tokens.Code, line: number): Block | undefined {
  const name = lang.trim().toLowerCase().replace(/\s+/g, ' ');
  const kind = BLOCKS.find((each) => each === name);
  if (kind) return { kind, text, line };
  if (!name.startsWith('sql ')) return undefined;
  throw lessonError(line, `There is no kind of block called ${name}.`, `The kinds are ${BLOCKS.join(', ')}.`);
}

function sectionsOf(markdown: string): Section[] {
  const text = markdown.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const sections: Section[] = [];
  let offset = 0;
  let line = 1;
  for (const token of new Lexer().lex(text)) {
    // The lexer leaves some text out, such as a link that is defined twice.
    const start = Math.max(offset, text.indexOf(token.raw, offset));
    line += text.slice(offset, start).split('\n').length - 1;
    const section = sections.at(-1);
    const isComment = token.type === 'html' && token.raw.trimStart().startsWith('<!--');
    if (token.type === 'heading' && token.depth === (section ? 2 : 1)) {
      sections.push({ title: token.text.replaceAll('`', ''), line, before: [], after: [], blocks: [] });
    } else if (token.type !== 'space' && token.type !== 'def' && !isComment) {
      if (!section) throw lessonError(line, 'A lesson starts with its title.', 'Begin the file with # and the title.');
      const block = token.type === 'code' ? blockOf(token as Tokens.Code, line) : undefined;
      const hasStatement = section.blocks.some(({ kind }) => kind === 'sql' || kind === 'sql solution');
      if (block) section.blocks.push(block);
      else (hasStatement ? section.after : section.before).push(token);
    }
    line += token.raw.split('\n').length - 1;
    offset = start + token.raw.length;
  }
  return sections;
}

function blocksOf({ blocks }: Section, kind: Block['kind']): Block[] {
  return blocks.filter((block) => block.kind === kind);
}

function onlyBlock(section: Section, kind: Block['kind']): Block | undefined {
  const [first, second] = blocksOf(section, kind);
  if (second)
    throw lessonError(second.line, `This is a second ${kind} block.`, 'Join the two, or start a step with ##.');
  return first;
}

function settingsOf(section: Section): Setting {
  const block = onlyBlock(section, 'yaml');
  return Setting.parse(block?.text ?? '', (block?.line ?? section.line) + 1);
}

function sqlOf({ text, line }: Block): string {
  const lines = text.replace(PLACEHOLDER, '').split('\n');
  const at = lines.findIndex((each) => /\{\{\s*[\w.]+\s*\}\}/.test(each));
  if (at < 0) return text;
  throw lessonError(
    line + 1 + at,
    'There is no such placeholder.',
    'They look like {{S2}}, {{S2.time}} and {{location}}.',
  );
}

function setupOf(section: Section): string[] {
  return blocksOf(section, 'sql setup').map(sqlOf);
}

function inline(setting: Setting): Prose {
  return Lexer.lexInline(setting.text());
}

function durationOf(setting: Setting): number {
  const [, count, unit] = /^(\d{1,4}) (minute|hour|day)s?$/.exec(setting.text()) ?? [];
  if (!unit) throw setting.wrong('must be a span of time', 'Write it as 30 minutes, 2 hours or 7 days.');
  return Number(count) * UNIT_MS[unit];
}

function predictionOf(setting: Setting): Prediction {
  const fields = setting.fields(['question', 'measure'], ['choices']);
  const measure = fields.measure.oneOf(MEASURES);
  const given = fields.choices?.items().map((choice) => choice.text());
  const choices = measure === 'outcome' ? Object.values(OUTCOMES) : [...new Set(given)];
  if (choices.length < 2) throw setting.wrong('needs at least two choices', 'Write them as choices: [1, 2, 4].');
  return { question: inline(fields.question), measure, choices };
}

function goalOf(setting: Setting): Goal {
  const fields = setting.fields(['says', 'sql'], ['most-files']);
  return { says: inline(fields.says), sql: fields.sql.text(), mostFiles: fields['most-files']?.whole() };
}

function challengeOf(section: Section, goals: Setting | undefined, hints: Setting | undefined): Challenge | undefined {
  const [solutions, mistakes] = [blocksOf(section, 'sql solution'), blocksOf(section, 'sql mistake')];
  if (!goals?.items().length) {
    if (solutions.length + mistakes.length === 0 && !hints) return undefined;
    throw lessonError(section.line, 'A challenge needs goals.', 'List them in its yaml block, each with says and sql.');
  }
  if (solutions.length === 0) throw goals.wrong('need a solution', 'Add a block that starts with ```sql solution.');
  return {
    goals: goals.items().map(goalOf),
    hints: hints?.items().map(inline) ?? [],
    solutions: solutions.map(sqlOf),
    mistakes: mistakes.map(sqlOf),
  };
}

function raceOf(setting: Setting): Race {
  const { writers, reader } = setting.fields(['writers', 'reader'], []);
  const [first, second, third] = writers.items();
  if (!second || third) throw writers.wrong('must be two statements');
  return { writers: [first.text(), second.text()], reader: reader.text() };
}

function tablesOf(setting: Setting | undefined): string[] | undefined {
  return setting?.items().map((table) => table.text());
}

/** `inherited` is what the step takes from those before it. */
function stepOf(section: Section, inherited: { setup: string[]; tables: readonly string[] }): Step {
  const { title, line, before, after } = section;
  const keys = ['table', 'show', 'light', 'wait', 'fails', 'predict', 'goals', 'hints', 'race'] as const;
  const { table, show, light, wait, fails, predict, goals, hints, race } = settingsOf(section).fields([], keys);
  const statement = onlyBlock(section, 'sql');
  if (predict && !statement) throw predict.wrong('needs a statement to be about', 'Add an sql block to the step.');
  const tables = tablesOf(table) ?? inherited.tables;
  if (race && tables.length === 0) throw race.wrong('needs a table', 'Name the one to race for, as in table: t.');
  if (race && (statement || goals)) throw race.wrong('needs a step of its own', 'Move the sql block or the goals.');
  return {
    title,
    line,
    before,
    after,
    setup: [...inherited.setup, ...setupOf(section)].join('\n;\n'),
    waitMs: wait ? durationOf(wait) : 0,
    sql: statement ? sqlOf(statement) : '',
    fails: fails?.oneOf(['true', 'false']) === 'true',
    tables,
    show: show?.oneOf(PICTURES) ?? 'layers',
    light: light?.items().map((layer) => layer.oneOf(LAYERS)) ?? [],
    prediction: predict && predictionOf(predict),
    challenge: challengeOf(section, goals, hints),
    race: race && raceOf(race),
  };
}

/** A fault is a `SYNTAX` error with its line. */
export function parseLesson(markdown: string): Lesson {
  const [head, ...sections] = sectionsOf(markdown);
  if (!head) throw lessonError(1, 'The file is empty.', 'Begin it with # and the title of the lesson.');
  const stray = head.blocks.find(({ kind }) => kind !== 'yaml' && kind !== 'sql setup');
  if (stray)
    throw lessonError(stray.line, 'This statement is in no step.', 'Start a step above it with ## and a title.');
  if (sections.length === 0)
    throw lessonError(head.line, 'The lesson has no steps.', 'Start each with ## and a title.');
  const { seed, minutes, table } = settingsOf(head).fields([], ['seed', 'minutes', 'table']);
  const steps: Step[] = [];
  for (const section of sections) {
    const last = steps.at(-1);
    steps.push(stepOf(section, { setup: last ? [] : setupOf(head), tables: last?.tables ?? tablesOf(table) ?? [] }));
  }
  return { title: head.title, summary: head.before, seed: seed?.whole() ?? 1, minutes: minutes?.whole(), steps };
}
