import { keepSite, type Release, type WorkerScope } from '../src/ui/offline/keep-site';

/** The build fills it in. */
declare const RELEASE: Release;

keepSite(self as unknown as WorkerScope, RELEASE);
