import { mount } from 'svelte';
import type { Bergy } from '../session/api';
import { connect } from '../session/client';
import './theme/tokens.css';
import './theme/base.css';
import App from './workbench/App.svelte';
import { createPublicApi } from './workbench/public-api';
import { openLinkedTable, showFirstResult } from './workbench/start-up';
import { Workbench } from './workbench/workbench.svelte';

declare global {
  interface Window {
    bergy: Bergy;
  }
}

const bench = new Workbench(connect());
const link = new URLSearchParams(location.search).get('table')?.trim();
const api = createPublicApi(bench, link ? openLinkedTable(bench, link) : Promise.resolve());
window.bergy = api.bergy;

mount(App, { target: document.body, props: { bench } });
if (!link) void showFirstResult(bench, api.isBusy);
