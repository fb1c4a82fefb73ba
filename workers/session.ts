import { expose } from 'comlink';
import { hostSession } from '../src/session/browser';
import { hostScratch } from '../src/session/scratch-host';
import tasksUrl from './tasks.ts?worker&url';

// One script serves both, so that the engine is downloaded once.
expose(self.name === 'bergy-scratch' ? hostScratch() : hostSession(new URL(tasksUrl, location.href).href));
