import { mount } from 'svelte';
import type { Bergy } from '../session/api';
import { connect } from '../session/client';
import './theme/tokens.css';
import './theme/base.css';
import { lessonRoute } from './lessons/route.svelte';
import { offline } from './offline/offline.svelte';
import { createPublicApi } from './workbench/public-api';
import Root from './workbench/Root.svelte';
import { openServedFolder, readServed } from './workbench/served';
import { openLinkedTable, showFirstResult, untilIdle } from './workbench/start-up';
import { Workbench } from './workbench/workbench.svelte';

declare global {
  interface Window {
    bergy: Bergy;
  }
}

const { relay, folder } = readServed();
const bench = new Workbench(connect(location.href, undefined, relay));
const link = new URLSearchParams(location.search).get('table')?.trim();
const mounted = folder ? openServedFolder(bench, folder) : Promise.resolve();
const api = createPublicApi(bench, link ? mounted.then(() => openLinkedTable(bench, link)) : mounted);
window.bergy = api.bergy;

mount(Root, { target: document.body, props: { bench } });
const greeted = !link && !folder && lessonRoute.lesson === undefined && showFirstResult(bench, api.isBusy);
if (import.meta.env.PROD) void offline.start(Promise.resolve(greeted).then(() => untilIdle(api.isBusy)));
