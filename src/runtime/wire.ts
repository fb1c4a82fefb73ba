// What both ends of a Comlink channel need. Importing this makes errors keep their fields across threads.
import { transferHandlers } from 'comlink';
import { BergyError, toBergyError, type ErrorData } from '../spec/errors';

const stock = transferHandlers.get('throw')!;

transferHandlers.set('throw', {
  canHandle: stock.canHandle,
  serialize(thrown) {
    const error = toBergyError((thrown as { value: unknown }).value);
    return [{ ...error.toData(), stack: (error.cause instanceof Error ? error.cause : error).stack }, []];
  },
  deserialize(wire) {
    const { code, message, stack, ...details } = wire as ErrorData & { stack?: string };
    throw Object.assign(new BergyError(code, message, details), { stack });
  },
});
