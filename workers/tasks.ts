import { expose } from 'comlink';
import { taskWorker } from '../src/runtime/worker';
import { TASKS } from '../src/sql/tasks';

expose(taskWorker(TASKS));
