import type { Locator } from '@playwright/test';
import type { LessonPage } from './lessons';

/** The commit race of a lesson's step. */
export class RacePane {
  readonly catalog: Locator;
  readonly rows: Locator;

  constructor(private readonly lesson: LessonPage) {
    this.catalog = this.lane('Catalog');
    this.rows = this.lane('Committed rows').locator('tbody tr');
  }

  lane(name: string) {
    return this.lesson.page.getByRole('region', { name, exact: true });
  }

  /** One step for each letter: A, B or R. */
  async step(keys: string) {
    await this.lesson.card.getByRole('heading', { level: 2 }).click();
    await this.lesson.page.keyboard.type(keys.toLowerCase());
    await this.lesson.settled();
  }
}
