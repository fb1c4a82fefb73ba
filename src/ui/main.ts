import { mount } from 'svelte';
import type { Bergy } from '../session/api';
import { connect } from '../session/client';
import './theme/tokens.css';
import './theme/base.css';
import { lessonRoute } from './lessons/route.svelte';
import { offline } from './offline/offline.svelte';
import { shareRoute } from './share/route.svelte';
import { warehouse } from './warehouse/warehouse.svelte';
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

function startOwn(): void {
  const { relay, folder } = readServed();
  const bench = new Workbench(connect(location.href, undefined, relay));
  const link = new URLSearchParams(location.search).get('table')?.trim();
  const mounted = folder ? openServedFolder(bench, folder) : Promise.resolve();
  const api = createPublicApi(bench, link ? mounted.then(() => openLinkedTable(bench, link)) : mounted);
  window.bergy = api.bergy;
  warehouse.start(bench);

  mount(Root, { target: document.body, props: { bench } });
  const greeted = !link && !folder && lessonRoute.lesson === undefined && showFirstResult(bench, api.isBusy);
  if (import.meta.env.PROD) void offline.start(Promise.resolve(greeted).then(() => untilIdle(api.isBusy)));
}

/** The user's tables, tabs and history stay closed, and so does all that the address or the `bergy` command offers. */
function startGuest(): void {
  const scratchApi = async (): Promise<Bergy> => createPublicApi(await shareRoute.opened, Promise.resolve()).bergy;
  window.bergy = {
    sql: async (text) => (await scratchApi()).sql(text),
    arrow: async (text) => (await scratchApi()).arrow(text),
  };
  mount(Root, { target: document.body, props: {} });
  if (!import.meta.env.PROD || shareRoute.embedded) return;
  void offline.start(Promise.allSettled([shareRoute.opened]).then(() => untilIdle(() => false)));
}

if (shareRoute.isGuest) startGuest();
else startOwn();
