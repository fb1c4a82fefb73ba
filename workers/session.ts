import { expose } from 'comlink';
import { hostSession } from '../src/session/browser';

expose(hostSession(() => new Worker(new URL('./tasks.ts', import.meta.url), { type: 'module', name: 'bergy-tasks' })));
