import { WRITE_TASKS } from '../commit/write/tasks';
import { queryTask } from '../exec/query-task';
import { searchLayoutsTask } from '../maintenance/advisor/search';
import { zOrderTask } from '../maintenance/rewrite/z-order';
import { sketchTask } from '../maintenance/stats/sketch-task';
import { MANIFEST_TASKS } from '../manifest/tasks';
import { READ_TASKS } from '../scan/read-tasks';
import { divideFragmentTask } from './dml/rows';
import { convertChunkTask, surveyChunkTask } from './import/tasks';
import { batchFragmentTask, fragmentTask } from './query/fragment-task';
import { matchNamesTask } from './statements/matching';

/** Everything that a statement may ask a worker to do. */
export const TASKS = [
  ...MANIFEST_TASKS,
  ...READ_TASKS,
  ...WRITE_TASKS,
  sketchTask,
  fragmentTask,
  batchFragmentTask,
  matchNamesTask,
  divideFragmentTask,
  queryTask,
  zOrderTask,
  searchLayoutsTask,
  surveyChunkTask,
  convertChunkTask,
];
