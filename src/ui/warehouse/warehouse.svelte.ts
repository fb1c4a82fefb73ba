// What the screen knows of the user's own warehouse: where it is kept, and whether the browser may evict it.
import type { Backend } from '../../inspect/api/warehouse';
import { SAMPLES_NAMESPACE } from '../../lessons/starter';
import { allTables } from '../catalog/names';
import { stored } from '../common/stored';
import type { Workbench } from '../workbench/workbench.svelte';

const asked = stored('persistence-asked', 1, (value): value is true => value === true);

/** False where the browser has no such call, or refuses it. */
async function answerOf(question: 'persist' | 'persisted'): Promise<boolean> {
  return (await navigator.storage?.[question]?.().catch(() => false)) ?? false;
}

class OwnWarehouse {
  /** Absent on a page that has only a scratch warehouse. */
  bench = $state.raw<Workbench>();
  backend = $state<Backend>();
  persistent = $state(false);
  /** Set while the Storage dialog shows. */
  request = $state.raw<{ backup?: File }>();

  start(bench: Workbench): void {
    this.bench = bench;
    // This fails only if the worker is gone, which the next statement reports.
    bench.session.inspect.backend().then(
      (backend) => (this.backend = backend),
      () => {},
    );
  }

  /** Whether the user has made something that only this browser has. */
  get hasWork(): boolean {
    const tables = this.bench ? allTables(this.bench.catalog.scope) : [];
    const [local] = this.bench?.catalog.scope.catalogs ?? [];
    return tables.some(
      ({ catalog, namespace, source }) => catalog === local.name && !source && namespace[0] !== SAMPLES_NAMESPACE,
    );
  }

  async check(): Promise<void> {
    this.persistent = await answerOf('persisted');
  }

  async ask(): Promise<void> {
    this.persistent = await answerOf('persist');
  }

  /** Firefox puts the question to the user, so it comes once, and not before there is something to lose. */
  askOnce(): void {
    if (!this.backend || this.backend === 'memory' || !this.hasWork || asked.read()) return;
    asked.write(true);
    void this.ask();
  }
}

export const warehouse: OwnWarehouse = new OwnWarehouse();
