import { manualClock } from '../../src/runtime/clock';
import { seededIds } from '../../src/runtime/ids';
import { createSession, type SessionOptions } from '../../src/session/session';
import { memoryWarehouse } from '../../src/session/warehouse';
import type { BergyError } from '../../src/spec/errors';
import { cloningRunner } from './job';

let sessionsOpened = 0;

/** A session over an empty warehouse in memory. Pass one's `warehouse` to another to share it. */
export function openSession(options: Partial<SessionOptions> = {}) {
  const { warehouse = memoryWarehouse(), clock = manualClock() } = options;
  // Each session has another seed, so that two never name a file alike.
  const ids = seededIds(-++sessionsOpened);
  const session = createSession({ ids, codecs: cloningRunner, queries: cloningRunner, ...options, warehouse, clock });
  const rows = async (text: string): Promise<any[][]> => (await session.sql(text)).rows;
  return {
    ...session,
    session,
    warehouse,
    clock,
    /** The last statement's rows. The session's own `rows` is `session.rows`. */
    rows,
    column: async (text: string) => (await rows(text)).map((row) => row[0]),
    value: async (text: string) => (await rows(text))[0][0],
    /** The error that the statements fail with. */
    error: (text: string): Promise<BergyError> =>
      session.sql(text).then(
        () => Promise.reject(new Error(`This should have failed: ${text}`)),
        (error) => error,
      ),
  };
}
