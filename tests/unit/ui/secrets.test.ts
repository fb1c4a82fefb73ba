import { expect, it, onTestFinished, vi } from 'vitest';
import { Tabs } from '../../../src/ui/editor/tabs.svelte';
import { QueryHistory } from '../../../src/ui/history/history.svelte';

it('keeps a secret out of the history and of saved tabs, and leaves it in the editor', () => {
  const storage = new Map<string, string>();
  vi.stubGlobal('localStorage', { getItem: (key) => storage.get(key) ?? null, setItem: storage.set.bind(storage) });
  // Nothing here redraws, so plain values can stand in for Svelte's runes.
  const plain = (value) => value;
  vi.stubGlobal('$state', Object.assign(plain, { raw: plain }));
  vi.stubGlobal('$derived', { by: (derive) => derive() });
  onTestFinished(() => void vi.unstubAllGlobals());
  const statement = "CREATE CATALOG c WITH ('type' = 'rest', 'token' = 'hunter2')";
  const [history, tabs] = [new QueryHistory(), new Tabs()];
  history.add(statement, { elapsedMs: 1 });
  tabs.edit(tabs.active, statement);
  history.flush();
  tabs.flush();

  const redacted = statement.replace('hunter2', '…');
  expect([history.entries[0].sql, new Tabs().active.text, tabs.active.text]).toEqual([redacted, redacted, statement]);
  expect([storage.size, [...storage.values()].join().includes('hunter2')]).toEqual([2, false]);
});
