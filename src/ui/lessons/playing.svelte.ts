import type { Lesson, Picture, Step } from '../../lessons/lesson';
import type { Move, ScratchFile } from '../../session/scratch-api';
import { toBergyError, type ErrorData } from '../../spec/errors';
import { sameName } from '../../spec/quote';
import { tokenize } from '../common/sql-tokens';
import { Turns } from '../common/turns.svelte';
import type { Run } from '../results/run.svelte';
import { Scratch } from '../scratch/scratch.svelte';
import type { SharedLesson } from '../share/link';
import { checkGoal, LessonPlay, measured, tableNamed, type GoalCheck } from './play';
import { saveProgress } from './progress';
import { storageChange } from './stored-files';

/** What the student has done in the step that shows. */
class Attempt {
  /** The statements that last ran as the step means them to. */
  ranSql = $state<string>();
  guess = $state<string>();
  /** What the engine did, for the step's prediction. */
  answer = $state<string>();
  checks = $state.raw<GoalCheck[]>([]);

  constructor(
    readonly index: number,
    readonly step: Step,
    readonly start: { moves: number; files: readonly ScratchFile[] },
  ) {}
}

/** A lesson on the screen. */
export class Playing {
  readonly scratch: Scratch;
  /** Undefined until the first step is ready. */
  attempt = $state.raw<Attempt>();
  /** The steps before this one, as they were run. */
  earlier = $state.raw<readonly Step[]>([]);
  files = $state.raw<readonly ScratchFile[]>([]);
  picture = $state<Picture>('layers');
  /** Why a step could not be reached. */
  error = $state.raw<ErrorData>();
  /** What just happened to the warehouse that was no statement. */
  notice = $state<string>();
  readonly #play: LessonPlay;
  readonly #turns = new Turns();
  #looks = 0;

  readonly busy = $derived(this.#turns.busy);
  /** What the student changed in this step. */
  readonly moves: readonly Move[] = $derived.by(() => this.scratch.state?.moves.slice(this.attempt?.start.moves) ?? []);
  readonly canUndo = $derived.by(
    () => this.moves.length > 0 || !!this.#play.lastChangeBefore(this.attempt?.index ?? 0),
  );
  readonly change = $derived(storageChange(this.attempt?.start.files ?? this.files, this.files));
  /** Whether the step has been done, so that what follows its statement shows. */
  readonly passed = $derived.by(() => {
    if (!this.attempt) return false;
    const { step, checks, ranSql } = this.attempt;
    if (step.challenge) return checks.length > 0 && checks.every(({ met }) => met);
    return step.sql === '' || ranSql !== undefined;
  });

  constructor(
    readonly id: string,
    readonly lesson: Lesson,
    /** Whether the progress is the user's own, to be kept. */
    private readonly saved: boolean = true,
  ) {
    this.scratch = new Scratch({ seed: lesson.seed });
    this.#play = new LessonPlay(lesson, this.scratch.session);
    // The views have buttons that run statements too.
    void this.scratch.session.watch(() => this.busy || this.#look().catch(() => {}));
  }

  go(index: number): Promise<void> {
    return this.#inTurn(() => this.#enter(Math.max(0, Math.min(index, this.lesson.steps.length - 1))));
  }

  /** Goes to where another student was. */
  async resume({ step, moves, sql, ran }: SharedLesson): Promise<void> {
    await this.go(step);
    if (this.error) return;
    await this.#inTurn(async () => {
      this.edit(sql);
      if (moves.length === 0) return;
      await this.scratch.replay([...(await this.scratch.session.state()).moves, ...moves]);
      if (ran) this.attempt!.ranSql = sql;
      await this.#look();
    });
    // Running it again is harmless only if it changed nothing.
    if (ran && moves.length === 0) await this.run();
  }

  /** Runs all that the editor holds. A student can write `{{S2}}` too, which spares them typing 19 digits. */
  run(): Promise<void> {
    const { bench, session } = this.scratch;
    const tab = bench.tabs.active;
    return this.#inTurn(async () => {
      const [attempt, before] = [this.attempt!, await session.files()];
      tab.text = await this.#play.fill(tab.text, attempt.step);
      await bench.run(tab);
      this.#keepTable(attempt.step, tab.text);
      const run = tab.finished;
      await bench.inspection.refresh(bench.selected);
      await this.#look();
      if (!run || run.error?.code === 'CANCELLED') return;
      if (run.result || attempt.step.fails) attempt.ranSql = run.sql;
      attempt.answer ??= this.#answerOf(run, before);
    });
  }

  undo(): Promise<void> {
    return this.#inTurn(async () => {
      let { moves } = await this.scratch.session.state();
      let attempt = this.attempt!;
      if (moves.length <= attempt.start.moves) {
        const change = this.#play.lastChangeBefore(attempt.index);
        if (!change) return;
        moves = moves.slice(0, change.moves);
        attempt = await this.#enter(change.index);
      }
      await this.scratch.replay(moves.slice(0, -1));
      if (attempt.start.moves === moves.length - 1) attempt.ranSql = attempt.answer = attempt.guess = undefined;
      await this.#look();
      this.notice =
        'Undone, as if it had never run. Only a lesson can do that: a rollback in Iceberg is one more commit.';
    });
  }

  wait(ms: number): Promise<void> {
    return this.#inTurn(async () => {
      await this.scratch.session.wait(ms);
      await this.#look();
    });
  }

  /** Puts a statement in the editor. */
  edit(sql: string): void {
    const { tabs } = this.scratch.bench;
    tabs.edit(tabs.active, sql);
  }

  async #enter(index: number): Promise<Attempt> {
    const { bench, session } = this.scratch;
    const own = this.attempt?.index === index - 1 && !this.attempt.step.challenge ? this.moves : [];
    const step = await this.scratch.rewind(async () => {
      const step = await this.#play.enter(index);
      if (step.tables.length > 0) bench.turnTo(tableNamed(step.tables[0]));
      return step;
    });
    const [{ moves }, files] = await Promise.all([session.state(), session.files()]);
    const kept = moves.slice(this.attempt?.start.moves);
    if (own.some((move, at) => JSON.stringify(move) !== JSON.stringify(kept[at]))) {
      this.notice = "Your own changes were set aside, so that the table matches the lesson's.";
    }
    const others = bench.tabs.all;
    bench.tabs.add(step.sql, step.title);
    for (const tab of others) bench.tabs.close(tab);
    bench.inspection.close();
    if (step.show === 'health' || step.show === 'storage') {
      bench.inspection.openView(step.show === 'health' ? 'Health' : 'Storage');
    } else {
      this.picture = step.show;
    }
    const attempt = new Attempt(index, step, { moves: moves.length, files });
    [this.attempt, this.files, this.earlier] = [attempt, files, this.#play.steps.slice(0, index)];
    if (this.saved) saveProgress(this.id, { step: index });
    await this.#look();
    return attempt;
  }

  /** The views follow the first table of a script. The step's own comes before that one, if the script names it at all. */
  #keepTable({ tables }: Step, sql: string): void {
    const { bench } = this.scratch;
    const table = tables.length > 0 ? tableNamed(tables[0]) : undefined;
    if (!table || sameName(bench.selected?.name ?? '', table.name)) return;
    if (tokenize(sql).some(({ text }) => sameName(text, table.name))) bench.turnTo(table);
  }

  #answerOf({ result, pages }: Run, before: readonly ScratchFile[]): string | undefined {
    const measure = this.attempt?.step.prediction?.measure;
    return (
      measure && measured(measure, { result, firstValue: pages?.row(0)?.[0], ...storageChange(before, this.files) })
    );
  }

  /** Sees how storage and the goals now stand. */
  async #look(): Promise<void> {
    const [look, { attempt }, { session }] = [++this.#looks, this, this.scratch];
    const goals = attempt?.step.challenge?.goals ?? [];
    const [files, ...checks] = await Promise.all([session.files(), ...goals.map((goal) => checkGoal(goal, session))]);
    if (look !== this.#looks || !attempt) return;
    [this.files, attempt.checks] = [files, checks];
    const lastChallenge = this.lesson.steps.findLastIndex(({ challenge }) => challenge);
    const deciding = lastChallenge < 0 ? this.lesson.steps.length - 1 : lastChallenge;
    if (this.saved && attempt.index === deciding && checks.every(({ met }) => met))
      saveProgress(this.id, { done: true });
  }

  #inTurn(work: () => Promise<unknown>): Promise<void> {
    return this.#turns.take(async () => {
      this.error = this.notice = undefined;
      try {
        await work();
      } catch (error) {
        this.error = toBergyError(error);
      }
    });
  }
}
