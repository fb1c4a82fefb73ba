import { expose } from 'comlink';
import { hostSession } from '../src/session/browser';
import { hostScratch } from '../src/session/scratch-host';

const spawn = (): Worker => new Worker(new URL('./tasks.ts', import.meta.url), { type: 'module', name: 'bergy-tasks' });

// One script serves both, so that the engine is downloaded once.
expose(self.name === 'bergy-scratch' ? hostScratch() : hostSession(spawn));
