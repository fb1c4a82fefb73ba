import { expose } from 'comlink';
import { taskWorker } from '../src/runtime/worker';
import { TASKS } from '../src/sql/tasks';

const worker = taskWorker(TASKS);
expose(worker);
// See `runtime/spawner.ts`.
addEventListener('message', ({ data }) => data instanceof MessagePort && expose(worker, data));
