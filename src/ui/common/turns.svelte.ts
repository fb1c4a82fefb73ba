/** Runs pieces of work one after another, in the order that they were asked for. */
export class Turns {
  #pending = $state(0);
  #last: Promise<unknown> = Promise.resolve();

  readonly busy = $derived(this.#pending > 0);

  take(work: () => Promise<void>): Promise<void> {
    this.#pending++;
    const turn = this.#last.then(work).finally(() => this.#pending--);
    this.#last = turn.catch(() => {});
    return turn;
  }
}
