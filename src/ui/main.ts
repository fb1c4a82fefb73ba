import { mount } from 'svelte';
import type { Bergy } from '../session/api';
import { connect } from '../session/client';
import './theme/tokens.css';
import './theme/base.css';
import { lessonRoute } from './lessons/route.svelte';
import { createPublicApi } from './workbench/public-api';
import Root from './workbench/Root.svelte';
import { openServedFolder, readServed } from './workbench/served';
import { openLinkedTable, showFirstResult } from './workbench/start-up';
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
if (!link && !folder && lessonRoute.lesson === undefined) void showFirstResult(bench, api.isBusy);
