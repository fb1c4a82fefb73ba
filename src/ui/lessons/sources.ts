// Where a lesson comes from: the course, a URL, or the file that the user gave last.
import { COURSE } from '../../lessons/course';
import { parseLesson } from '../../lessons/format';
import type { Lesson } from '../../lessons/lesson';
import { BergyError, toBergyError } from '../../spec/errors';
import { stored } from '../common/stored';
import { saveProgress } from './progress';

/** What `?lesson=` calls the user's own file. */
export const OWN_FILE = 'my-file';

const MOST_BYTES = 1_000_000;
const PATIENCE_MS = 30_000;
const saved = stored('lesson-file', 1, (value): value is string => typeof value === 'string');
const texts = new WeakMap<Lesson, string>();
let ownText: string | undefined;

/** Windows editors may save UTF-16. */
async function textOf(blob: Blob, location: string): Promise<string> {
  if (blob.size > MOST_BYTES) throw new BergyError('LIMIT', 'A lesson file can have at most 1 MB.', { location });
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes);
}

function parsed(text: string, location: string): Lesson {
  try {
    const lesson = parseLesson(text);
    texts.set(lesson, text);
    return lesson;
  } catch (error) {
    throw toBergyError(error).withDefaults({ location });
  }
}

async function download(link: string): Promise<Lesson> {
  const url = /[/.]/.test(link) && URL.canParse(link, location.href) ? new URL(link, location.href) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new BergyError('NOT_FOUND', `There is no lesson called ${link}.`, {
      hint: 'Pick one from the list, or give the https:// address of a Markdown file.',
    });
  }
  const details = { location: url.href };
  const unreachable = (): never => {
    const hint =
      'Check the address. Its host must let other sites read the file (CORS). Or download it, and drop it here.';
    throw new BergyError('NETWORK', 'The lesson could not be downloaded.', { ...details, hint });
  };
  const init = { credentials: 'omit', cache: 'no-cache', signal: AbortSignal.timeout(PATIENCE_MS) } as const;
  const reply = await fetch(url, init).catch(unreachable);
  if (!reply.ok) {
    const code = reply.status === 404 ? 'NOT_FOUND' : [401, 403].includes(reply.status) ? 'ACCESS_DENIED' : 'NETWORK';
    throw new BergyError(code, `The lesson's host answered ${reply.status}.`, {
      ...details,
      hint: 'Check the address.',
    });
  }
  const text = await textOf(await reply.blob().catch(unreachable), url.href);
  if (!/^\s*<(!doctype|html)/i.test(text)) return parsed(text, url.href);
  const hint = 'Link to the raw Markdown file, and not to a page that shows it.';
  throw new BergyError('SYNTAX', 'This address gives a web page, not a lesson.', { ...details, hint });
}

export async function loadLesson(link: string): Promise<Lesson> {
  const text = link === OWN_FILE ? (ownText ?? saved.read()) : undefined;
  if (text !== undefined) return parsed(text, OWN_FILE);
  return COURSE.find(({ id }) => id === link)?.lesson ?? download(link);
}

/** The Markdown of a lesson that is not built in. */
export function textOfLesson(lesson: Lesson): string | undefined {
  return texts.get(lesson);
}

/** The lesson of a share link, which is never downloaded. */
export function sharedLesson(id: string, text: string | undefined): Lesson {
  const lesson = text === undefined ? COURSE.find((each) => each.id === id)?.lesson : parsed(text, 'the shared lesson');
  if (!lesson) throw new BergyError('NOT_FOUND', `There is no lesson called ${id}.`, { hint: 'Ask for a new link.' });
  return lesson;
}

/** Makes a file the one that `OWN_FILE` names, if it is a lesson. */
export async function takeLessonFile(file: File): Promise<void> {
  const text = await textOf(file, file.name);
  const { title } = parsed(text, file.name);
  // An author who drops the same lesson again stays at the step that they are working on.
  if (title !== (await loadLesson(OWN_FILE).catch(() => undefined))?.title)
    saveProgress(OWN_FILE, { step: 0, done: false });
  ownText = text;
  saved.write(text);
}
