/**
 * Work that needs no state and no I/O, so that any worker can run it and a cancel can end that worker.
 * Input and output are plain data. `host` is a set of async functions that run on the caller's side.
 */
export interface Task<Input, Output, Host = undefined> {
  readonly name: string;
  run(input: Input, host: Host): Output | Promise<Output>;
  /** The buffers of an output that can move to the caller instead of being copied. */
  transfers?(output: Output): ArrayBuffer[];
}

export interface RunOptions<Host> {
  readonly signal?: AbortSignal;
  /** Buffers of the input that the caller gives up. */
  readonly transfer?: ArrayBuffer[];
  readonly host?: Host;
}

export interface TaskRunner {
  /** How many tasks make progress at once. */
  readonly parallelism: number;
  run<Input, Output, Host>(task: Task<Input, Output, Host>, input: Input, options?: RunOptions<Host>): Promise<Output>;
}

/** Runs tasks on the calling thread, as the engine does under Node. */
export const inlineRunner: TaskRunner = {
  parallelism: 1,
  async run<Input, Output, Host>(task: Task<Input, Output, Host>, input: Input, options?: RunOptions<Host>) {
    options?.signal?.throwIfAborted();
    return task.run(input, options?.host as Host);
  },
};
