import { redactSecrets } from '../../sql/redact';
import type { Playing } from '../lessons/playing.svelte';
import { textOfLesson } from '../lessons/sources';
import { SECRETS_LEFT_OUT, type Draft } from './compose';
import type { SharedLesson } from './link';

/** A lesson that is not built in travels whole, so that opening the link needs no other host. */
export function draftOfLesson({ id, lesson, attempt, moves, scratch }: Playing): Draft {
  let hasSecrets = false;
  const redact = (sql: string): string => {
    const redacted = redactSecrets(sql);
    hasSecrets ||= redacted !== sql;
    return redacted;
  };
  const markdown = textOfLesson(lesson);
  const { text } = scratch.bench.tabs.active;
  const shared: SharedLesson = {
    // The id of such a lesson is its URL, which may hold a token.
    lesson: markdown === undefined ? id : 'shared',
    text: markdown && redact(markdown),
    step: attempt?.index ?? 0,
    moves: moves.map((move) => ('sql' in move ? { ...move, sql: redact(move.sql) } : move)),
    sql: redact(text),
    ran: attempt?.ranSql === text,
  };
  const whole = markdown === undefined ? '' : ', with the whole text of the lesson';
  const place = `step ${shared.step + 1} of “${lesson.title}”${whole}`;
  return { shared, place, warnings: hasSecrets ? [SECRETS_LEFT_OUT] : [] };
}
