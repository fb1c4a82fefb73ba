import { expect, type Locator, type Page } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { parseLesson } from '../../../src/lessons/format';
import { Workbench } from './workbench';

const FOLDER = 'src/lessons/course';

export const LESSONS = readdirSync(FOLDER)
  .sort()
  .map((name) => ({
    id: name.replace(/^\d+-|\.md$/g, ''),
    inCourse: /^\d/.test(name),
    lesson: parseLesson(readFileSync(`${FOLDER}/${name}`, 'utf8')),
  }));

/** A lesson's screen as a student finds things on it. */
export class LessonPage extends Workbench {
  readonly card: Locator;
  readonly picture: Locator;
  readonly transcript: Locator;
  readonly solved: Locator;
  readonly unmet: Locator;

  constructor(page: Page, url: string) {
    super(page, url);
    this.card = page.getByRole('region', { name: 'Step' });
    this.picture = page.getByRole('region', { name: 'Picture' });
    this.transcript = page.getByRole('region', { name: 'Statements so far' });
    this.solved = this.card.getByText('Solved', { exact: true });
    this.unmet = this.card.getByRole('list', { name: 'Goals' }).getByText('Not met:');
  }

  async start(lesson: string, step?: number) {
    await this.page.goto(`${this.url}?lesson=${encodeURIComponent(lesson)}${step ? `&step=${step}` : ''}`);
    await this.settled();
  }

  /** Waits until the step and its picture have nothing under way. */
  async settled(title?: string) {
    await this.card.getByRole('heading', { level: 2, name: title }).waitFor();
    await this.page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
  }

  async press(name: string) {
    await this.button(name).click();
    await this.settled();
  }

  /** The one key that runs a statement, and then goes on. */
  async advance() {
    await this.card.getByRole('heading', { level: 2 }).click();
    await this.page.keyboard.press('ArrowRight');
    await this.settled();
  }

  async jumpTo(step: number) {
    await this.page.getByRole('button', { name: `Step ${step}:` }).click();
    await this.settled();
  }

  async submit(sql: string) {
    await this.write(sql);
    await this.page.keyboard.press('ControlOrMeta+Enter');
    await this.settled();
  }

  /** Runs one of the answers that the challenge shows on request. */
  async tryAnswer(title: 'One way' | 'Another way' | 'Tempting') {
    await this.button('Show a solution').click();
    await this.dialog.getByRole('region', { name: title }).first().getByRole('button').click();
    await this.press('Run');
    await expect(this.result.getByRole('alert')).toHaveCount(0);
  }

  /** The nodes of one layer of the picture. */
  layer(name: string) {
    return this.picture.getByRole('group', { name, exact: true }).getByRole('button');
  }
}
